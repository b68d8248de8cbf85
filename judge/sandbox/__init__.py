"""Starts confined processes and reports what they used. It decides no verdict.

Each job has a `client.Sandbox`. They share a `link` to one small `spawner` process. For each launch the spawner forks
a `supervisor`, which confines the program (`landlock`, `seccomp`, `kernel`) and ends all that it leaves behind.
"""
