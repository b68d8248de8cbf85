"""Making problems, and telling whether they are sound."""
