"""The notation of ranges, `Holdings`, and dealing from them."""
