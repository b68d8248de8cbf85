// Each round, play the cheapest pair among the cards seen so far: O(n).
// Coins are never earned, so a card may as well be paid for when it is played.
#include <vector>
using namespace std;

int solution(int coin, vector<int> cards) {
    const int n = cards.size();
    vector<int> price_of(n + 1, -1);  // 0 for a dealt card, 1 for a drawn one
    int pairs[3] = {};                // by price
    auto see = [&](int card, int price) {
        if (price_of[n + 1 - card] >= 0) pairs[price + price_of[n + 1 - card]]++;
        price_of[card] = price;
    };

    for (int i = 0; i < n / 3; i++) see(cards[i], 0);
    int round = 1;
    for (int i = n / 3; i < n; i += 2, round++) {
        see(cards[i], 1);
        see(cards[i + 1], 1);
        const int price = pairs[0] ? 0 : pairs[1] ? 1 : 2;
        if (!pairs[price] || price > coin) break;
        pairs[price]--;
        coin -= price;
    }
    return round;
}
