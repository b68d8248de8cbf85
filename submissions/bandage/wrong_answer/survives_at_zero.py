# Bug: lives on with no health.
def solution(bandage, health, attacks):
    cast_time, heal, bonus = bandage
    current, previous = health, 0
    for second, damage in attacks:
        gap = second - previous - 1
        current = min(health, current + gap * heal + gap // cast_time * bonus) - damage
        if current < 0:
            return -1
        previous = second
    return current
