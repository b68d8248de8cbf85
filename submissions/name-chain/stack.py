"""In sorted order, the beginnings of a name are what is left of the chain before it: O(n log n)."""


def solution(names):
    chain, best = [], []
    for name in sorted(names):
        while chain and not name.startswith(chain[-1]):
            chain.pop()
        chain.append(name)
        if len(chain) > len(best):
            best = chain[:]
    return best
