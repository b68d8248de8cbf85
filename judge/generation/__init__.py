"""Makes legal inputs and their right answers, for stress, gen and bench."""
