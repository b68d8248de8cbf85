"""`size` is the number of attacks. Uniform inputs die early or heal fully, and so hide most bugs."""

import random


def generate(rng: random.Random, size: int) -> list:
    count = min(max(size, 1), 100)
    scale = rng.choice([3, 10, 100])
    cast_time = rng.randint(1, min(rng.choice([3, 6, 50]), 50))
    heal, bonus = rng.randint(1, max(scale // 4, 2)), rng.randint(1, scale)
    if rng.random() > 0.9:
        heal = rng.randint(1, 100)
    health = rng.randint(1, rng.choice([2 * scale, 10 * scale]))
    longest_gap = min(rng.choice([2 * cast_time + 1, 3 * cast_time + 2, 1000]), 1000 // count)
    ending = rng.choice(["survives", "survives", "survives", "survives", "reaches zero", "any"])

    attacks, second, current = [], 0, health
    for number in range(1, count + 1):
        gap = rng.randint(1, longest_gap)
        second += gap
        current = min(health, current + (gap - 1) * heal + (gap - 1) // cast_time * bonus)
        # Leave one point for each attack still to come, so that the last one matters.
        most = scale if ending == "any" else min(scale, max(current - 1 - (count - number), 1))
        damage = rng.randint(1, most)
        if ending == "reaches zero" and number == count:
            damage = min(max(current, 1), 100)
        current -= damage
        attacks.append([second, damage])
    return [[cast_time, heal, bonus], health, attacks]
