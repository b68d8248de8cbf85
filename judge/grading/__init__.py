"""Executions and expected values become verdicts and scores."""
