// Bug: never plays the last draw.
function solution(coin, cards) {
  const n = cards.length;
  const priceOf = new Map(); // 0 for a dealt card, 1 for a drawn one
  const pairs = [0, 0, 0]; // by price
  const see = (card, price) => {
    if (priceOf.has(n + 1 - card)) pairs[price + priceOf.get(n + 1 - card)]++;
    priceOf.set(card, price);
  };

  for (let i = 0; i < n / 3; i++) see(cards[i], 0);
  let round = 1;
  for (let i = n / 3; i < n - 2; i += 2, round++) {
    see(cards[i], 1);
    see(cards[i + 1], 1);
    const price = pairs.findIndex((count) => count > 0);
    if (price < 0 || price > coin) break;
    pairs[price]--;
    coin -= price;
  }
  return round;
}
