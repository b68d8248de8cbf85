"""Starts confined processes and reports what they used. It decides no verdict.

The judge talks to one small `spawner` process (`client`). For each launch the spawner forks a `supervisor`,
which confines the program (`landlock`, `seccomp`, `kernel`) and ends all that it leaves behind.
"""
