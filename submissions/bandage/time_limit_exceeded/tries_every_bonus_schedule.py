"""Right, but it tries both taking and passing up each bonus, which doubles the work every time."""


def solution(bandage, health, attacks):
    cast_time, heal, bonus = bandage
    damage_at = dict(attacks)

    def best(second, current, streak):
        if current <= 0:
            return -1
        if second > attacks[-1][0]:
            return current
        if second in damage_at:
            return best(second + 1, current - damage_at[second], 0)
        if streak + 1 < cast_time:
            return best(second + 1, min(health, current + heal), streak + 1)
        return max(best(second + 1, min(health, current + heal + extra), 0) for extra in (0, bonus))

    return best(1, health, 0)
