# Bug: assumes that the best chain ends in the longest name.
def solution(names):
    last = max(names, key=len)
    return sorted(name for name in names if last.startswith(name))
