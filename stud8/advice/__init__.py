"""One decision: what each action is worth, and what to do."""
