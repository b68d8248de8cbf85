"""What a problem is, how one is found by name, and the layouts of folder that it is read from."""
