"""In order of length, each name extends the longest chain that ends in one of its beginnings: O(n²)."""


def solution(names):
    names = sorted(names, key=len)
    chains = []
    for index, name in enumerate(names):
        best = []
        for earlier in range(index):
            if name.startswith(names[earlier]) and len(chains[earlier]) > len(best):
                best = chains[earlier]
        chains.append([*best, name])
    return max(chains, key=len)
