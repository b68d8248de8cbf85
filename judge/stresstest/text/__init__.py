"""What can be told of an input's text with nothing declared: which numbers count what, and which name items."""
