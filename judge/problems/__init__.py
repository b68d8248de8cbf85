"""Readers that turn a folder, in any layout that we know, into a Problem."""
