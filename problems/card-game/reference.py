"""Keeps every way to have bought pairs so far, and so assumes nothing about which is best.

A card is useful only with its one partner. A pair costs 0, 1 or 2 coins, and is there to play once its later
card is drawn. Putting off a purchase until the pair is played changes nothing, as coins are never earned.
"""


def solution(coin, cards):
    n = len(cards)
    dealt = n // 3
    position = {card: index for index, card in enumerate(cards)}
    offered = [0, 0, 0]  # pairs of each price among the cards seen

    def see(index):
        partner = position[n + 1 - cards[index]]
        if partner < index:
            offered[(index >= dealt) + (partner >= dealt)] += 1

    for index in range(dealt):
        see(index)

    # A state is how many free and 1-coin pairs were played; the other rounds each took a 2-coin pair.
    # ways[free] is the set of possible 1-coin counts, as the bits of a number.
    ways = [1] + [0] * offered[0]
    for played, index in enumerate(range(dealt, n, 2), start=1):
        see(index)
        see(index + 1)
        for free in reversed(range(len(ways))):
            reachable = ways[free] | ways[free] << 1 | (ways[free - 1] if free else 0)
            paid = played - free
            fewest = max(0, paid - offered[2], 2 * paid - coin)
            most = min(paid, offered[1])
            ways[free] = reachable & ((2 << most) - (1 << fewest)) if fewest <= most else 0
        if not any(ways):
            return played
    return dealt + 1
