"""A problem's own way to decide an answer: one file for each convention that people write one in."""
