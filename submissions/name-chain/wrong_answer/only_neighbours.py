# Bug: starts afresh at each sorted name that does not extend the one before it.
def solution(names):
    best, chain = [], []
    for name in sorted(names):
        chain = chain + [name] if chain and name.startswith(chain[-1]) else [name]
        best = max(best, chain, key=len)
    return best
