# yaml-language-server: $schema=../../judge/problems/problem.schema.json
name: n + 1 card game
source: https://school.programmers.co.kr/learn/courses/30/lessons/258707
aliases: [258707, n + 1 카드게임]
function:
  parameters:
    coin: {type: int, range: [0, 996]}
    cards: {type: "list[int]", length: [6, 996], range: [1, 996], distinct: true}
  returns: int
constraints:
  - len(cards) % 6 == 0
  - max(cards) == len(cards)
  - coin <= len(cards)
groups:
  tiny:
    generate: {seed: 1, count: 50, sizes: [6, 24]}
  random:
    generate: {seed: 2, count: 30, sizes: [24, 300]}
  largest:
    generate: {seed: 3, count: 10, sizes: [996, 996]}
