"""Finds likely invariants, as Daikon does: properties of every example, which a line that was not read may demand."""
