# Bug: a 2-coin pair whose cards are drawn in the same round is counted once for each card.
def solution(coin, cards):
    n = len(cards)
    hand = set(cards[: n // 3])
    drawn = set()
    pairs = [sum(n + 1 - card in hand for card in hand) // 2, 0, 0]
    round_number = 1
    for index in range(n // 3, n, 2):
        drawn.update(cards[index : index + 2])
        for card in cards[index : index + 2]:
            pairs[1] += n + 1 - card in hand
            pairs[2] += n + 1 - card in drawn
        price = 0 if pairs[0] else 1 if pairs[1] else 2
        if not pairs[price] or price > coin:
            break
        pairs[price] -= 1
        coin -= price
        round_number += 1
    return round_number
