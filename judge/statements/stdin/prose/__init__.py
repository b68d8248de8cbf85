"""Reads a statement that describes its input in prose, as those of Codeforces do."""
