"""The learned network: its features and inference, the strategy file, and the weights of `pro`."""
