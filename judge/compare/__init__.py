"""Finds the first difference between an expected answer and an actual one."""
