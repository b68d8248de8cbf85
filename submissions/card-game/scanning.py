"""The same greedy, but it looks through 1..n for the cheapest pair in every round: O(n²)."""


def solution(coin, cards):
    n = len(cards)
    price_of = dict.fromkeys(cards[: n // 3], 0)
    round_number = 1
    for index in range(n // 3, n, 2):
        price_of[cards[index]] = price_of[cards[index + 1]] = 1
        offers = [
            (price_of[card] + price_of[n + 1 - card], card)
            for card in range(1, n + 1)
            if card in price_of and n + 1 - card in price_of
        ]
        if not offers or min(offers)[0] > coin:
            break
        price, card = min(offers)
        del price_of[card], price_of[n + 1 - card]
        coin -= price
        round_number += 1
    return round_number
