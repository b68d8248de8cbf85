"""Grades one submission: its cases in order, each result confirmed, and a score."""
