"""Walk through every second: O(last attack's time)."""


def solution(bandage, health, attacks):
    cast_time, heal, bonus = bandage
    current, previous = health, 0
    for second, damage in attacks:
        for streak in range(1, second - previous):
            current = min(health, current + heal + (bonus if streak % cast_time == 0 else 0))
        current -= damage
        if current <= 0:
            return -1
        previous = second
    return current
