"""Finds the work: which files are submissions, whose they are, and which problem each answers."""
