"""Proposes rules from the examples, by kind of rule. properties.py says which wording leads to which."""
