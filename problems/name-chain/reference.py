"""A chain lies wholly among the beginnings of its last name, and all of those form a chain."""


def solution(names):
    chains = ([name for name in names if last.startswith(name)] for last in names)
    return sorted(max(chains, key=len), key=len)
