// Jump from attack to attack: O(attacks).
function solution([castTime, heal, bonus], health, attacks) {
  let current = health;
  let previous = 0;
  for (const [second, damage] of attacks) {
    // Health only rises within a gap, so capping it once at the end is enough.
    const gap = second - previous - 1;
    current = Math.min(health, current + gap * heal + Math.floor(gap / castTime) * bonus) - damage;
    if (current <= 0) return -1;
    previous = second;
  }
  return current;
}
