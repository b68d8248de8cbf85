// Bug: gives at most one bonus between two attacks.
function solution([castTime, heal, bonus], health, attacks) {
  let current = health;
  let previous = 0;
  for (const [second, damage] of attacks) {
    const gap = second - previous - 1;
    current = Math.min(health, current + gap * heal + (gap >= castTime ? bonus : 0)) - damage;
    if (current <= 0) return -1;
    previous = second;
  }
  return current;
}
