def solution(names):
    known = set(names)

    def chain_ending_in(name):
        return [name[:end] for end in range(1, len(name) + 1) if name[:end] in known]

    return max(map(chain_ending_in, names), key=len)
