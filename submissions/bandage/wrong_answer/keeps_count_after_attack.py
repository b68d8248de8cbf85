# Bug: an attack does not reset the count.
def solution(bandage, health, attacks):
    cast_time, heal, bonus = bandage
    current, previous, streak = health, 0, 0
    for second, damage in attacks:
        for _ in range(1, second - previous):
            streak += 1
            current = min(health, current + heal + (bonus if streak % cast_time == 0 else 0))
        current -= damage
        if current <= 0:
            return -1
        previous = second
    return current
