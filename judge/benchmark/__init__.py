"""Times variants of a solution against one another."""
