/** Jump from attack to attack: O(attacks). */
class Solution {
    public int solution(int[] bandage, int health, int[][] attacks) {
        int castTime = bandage[0], heal = bandage[1], bonus = bandage[2];
        int current = health, previous = 0;
        for (int[] attack : attacks) {
            int second = attack[0], damage = attack[1];
            // Health only rises within a gap, so capping it once at the end is enough.
            int gap = second - previous - 1;
            current = Math.min(health, current + gap * heal + gap / castTime * bonus) - damage;
            if (current <= 0) return -1;
            previous = second;
        }
        return current;
    }
}
