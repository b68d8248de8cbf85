"""Each round, play the cheapest pair among the cards seen so far: O(n).

Coins are never earned, so paying for a card only when it is played is as good as paying when it is drawn.
"""


def solution(coin, cards):
    n = len(cards)
    hand = set(cards[: n // 3])
    drawn = set()
    # pairs[price]: both cards dealt, one of them drawn, or both drawn.
    pairs = [sum(n + 1 - card in hand for card in hand) // 2, 0, 0]
    round_number = 1
    for index in range(n // 3, n, 2):
        for card in cards[index : index + 2]:
            pairs[1] += n + 1 - card in hand
            pairs[2] += n + 1 - card in drawn
            drawn.add(card)
        price = 0 if pairs[0] else 1 if pairs[1] else 2
        if not pairs[price] or price > coin:
            break
        pairs[price] -= 1
        coin -= price
        round_number += 1
    return round_number
