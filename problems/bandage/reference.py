"""Follows the statement second by second."""


def solution(bandage, health, attacks):
    cast_time, heal, bonus = bandage
    damage_at = dict(attacks)
    current, streak = health, 0
    for second in range(1, max(damage_at) + 1):
        if second in damage_at:
            current -= damage_at[second]
            streak = 0
            if current <= 0:
                return -1
            continue
        current += heal
        streak += 1
        if streak == cast_time:
            current += bonus
            streak = 0
        current = min(current, health)
    return current
