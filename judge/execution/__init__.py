"""Runs a program on inputs in the sandbox. It reports facts, and knows no expected value."""
