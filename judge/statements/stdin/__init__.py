"""Reads the lines and bounds of a program's input from a contest site's statement."""
