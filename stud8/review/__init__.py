"""A player's session: results, luck, statistics, and a grade for each decision."""
