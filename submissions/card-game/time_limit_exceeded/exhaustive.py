"""Tries every choice that the statement allows. Right, and hopeless beyond a few dozen cards."""


def solution(coin, cards):
    n = len(cards)

    def best(index, hand, coin):
        if index == n:
            return 1
        first, second = cards[index : index + 2]
        rounds = 1
        for kept in ([], [first], [second], [first, second]):
            held = hand.union(kept)
            for card in held if len(kept) <= coin else ():
                if 2 * card <= n and n + 1 - card in held:
                    rounds = max(rounds, 1 + best(index + 2, held - {card, n + 1 - card}, coin - len(kept)))
        return rounds

    return best(n // 3, frozenset(cards[: n // 3]), coin)
