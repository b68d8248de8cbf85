"""`size` is the number of cards. A shuffled deck ends within a few rounds, so most are built to last."""

import random


def generate(rng: random.Random, size: int) -> list:
    n = min(max(size // 6, 1), 166) * 6
    dealt = n // 3
    pairs = [[low, n + 1 - low] for low in range(1, n // 2 + 1)]
    rng.shuffle(pairs)
    for pair in pairs:
        rng.shuffle(pair)

    free = rng.randint(0, dealt // 2)
    cheap = dealt - 2 * free
    hand = [card for pair in pairs[:free] for card in pair] + [pair[0] for pair in pairs[free : free + cheap]]
    rng.shuffle(hand)

    # In this order each round brings a pair. The blur then moves cards by up to that many places.
    arrivals = [pair[1:] for pair in pairs[free : free + cheap]] + pairs[free + cheap :]
    rng.shuffle(arrivals)
    blur = rng.choice([0, 2, 4, 8, n // 4, 4 * n])
    draws = [card for arrival in arrivals for card in arrival]
    places = {card: place + rng.randint(0, blur) for place, card in enumerate(draws)}
    draws.sort(key=places.get)

    to_finish = cheap + 2 * (dealt - free - cheap)
    coin = rng.choice([rng.randint(0, to_finish), to_finish + rng.randint(-2, 1), rng.randint(to_finish, n)])
    return [min(max(coin, 0), n), hand + draws]
