"""Plays nothing: a round is passed if the cheapest pairs seen so far are enough and affordable. O(n).

Unlike the greedy, it must remember that a 2-coin pair, once needed, stays paid for.
"""


def solution(coin, cards):
    n = len(cards)
    dealt = n // 3
    position = {card: index for index, card in enumerate(cards)}
    free = sum(position[n + 1 - card] < dealt for card in cards[:dealt]) // 2
    cheap = dear = dear_needed = 0
    for round_number in range(1, dealt + 1):
        first = dealt + 2 * round_number - 2
        partners = [(position[n + 1 - cards[index]], index) for index in (first, first + 1)]
        cheap += sum(partner < dealt for partner, _ in partners)
        dear += sum(dealt <= partner < index for partner, index in partners)
        dear_needed = max(dear_needed, round_number - free - cheap)
        if dear_needed > dear or round_number - free + dear_needed > coin:
            return round_number
    return dealt + 1
