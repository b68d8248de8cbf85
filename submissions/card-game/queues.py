"""Each drawn card waits for its partner, and the pair then joins the queue for its price: O(n)."""

from collections import deque


def solution(coin, cards):
    total = len(cards) + 1
    hand, deck = set(cards[: len(cards) // 3]), deque(cards[len(cards) // 3 :])
    free = len([card for card in hand if total - card in hand]) // 2
    waiting, cheap, dear = [], [], []
    round_number = 1
    while deck:
        for card in (deck.popleft(), deck.popleft()):
            if total - card in hand:
                cheap.append(card)
            elif total - card in waiting:
                dear.append(card)
            else:
                waiting.append(card)
        if free > 0:
            free -= 1
        elif cheap and coin >= 1:
            cheap.pop()
            coin -= 1
        elif dear and coin >= 2:
            dear.pop()
            coin -= 2
        else:
            break
        round_number += 1
    return round_number
