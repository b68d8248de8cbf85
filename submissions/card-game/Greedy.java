/**
 * Each round, play the cheapest pair among the cards seen so far: O(n).
 * Coins are never earned, so a card may as well be paid for when it is played.
 */
class Solution {
    private Integer[] priceOf; // 0 for a dealt card, 1 for a drawn one, null for one not yet seen
    private final int[] pairs = new int[3]; // by price

    public int solution(int coin, int[] cards) {
        int n = cards.length;
        priceOf = new Integer[n + 1];
        for (int i = 0; i < n / 3; i++) see(cards[i], 0);
        int round = 1;
        for (int i = n / 3; i < n; i += 2, round++) {
            see(cards[i], 1);
            see(cards[i + 1], 1);
            int price = pairs[0] > 0 ? 0 : pairs[1] > 0 ? 1 : 2;
            if (pairs[price] == 0 || price > coin) break;
            pairs[price]--;
            coin -= price;
        }
        return round;
    }

    private void see(int card, int price) {
        Integer partnerPrice = priceOf[priceOf.length - card];
        if (partnerPrice != null) pairs[price + partnerPrice]++;
        priceOf[card] = price;
    }
}
