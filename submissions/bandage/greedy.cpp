// Jump from attack to attack: O(attacks).
#include <algorithm>
#include <vector>
using namespace std;

int solution(vector<int> bandage, int health, vector<vector<int>> attacks) {
    const int cast_time = bandage[0], heal = bandage[1], bonus = bandage[2];
    int current = health, previous = 0;
    for (const auto& attack : attacks) {
        const int second = attack[0], damage = attack[1];
        // Health only rises within a gap, so capping it once at the end is enough.
        const int gap = second - previous - 1;
        current = min(health, current + gap * heal + gap / cast_time * bonus) - damage;
        if (current <= 0) return -1;
        previous = second;
    }
    return current;
}
