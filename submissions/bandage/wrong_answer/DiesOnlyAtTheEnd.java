// Bug: looks for death only after the last attack.
class Solution {
    public int solution(int[] bandage, int health, int[][] attacks) {
        int castTime = bandage[0], heal = bandage[1], bonus = bandage[2];
        int current = health, previous = 0;
        for (int[] attack : attacks) {
            int second = attack[0], damage = attack[1];
            int gap = second - previous - 1;
            current = Math.min(health, current + gap * heal + gap / castTime * bonus) - damage;
            previous = second;
        }
        return current <= 0 ? -1 : current;
    }
}
