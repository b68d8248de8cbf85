# yaml-language-server: $schema=../../judge/problems/problem.schema.json
name: Bandage
source: https://school.programmers.co.kr/learn/courses/30/lessons/250137
aliases: [250137, 붕대 감기]
function:
  parameters:
    bandage: {type: "list[int]", length: 3, range: [1, 100]}
    health: {type: int, range: [1, 1000]}
    attacks: {type: "list[list[int]]", length: [1, 100], range: [1, 1000], items: {length: 2}}
  returns: int
constraints:
  - bandage[0] <= 50
  - all(damage <= 100 for _, damage in attacks)
  - all(earlier[0] < later[0] for earlier, later in zip(attacks, attacks[1:]))
groups:
  tiny:
    generate: {seed: 1, count: 40, sizes: [1, 4]}
  random:
    generate: {seed: 2, count: 30, sizes: [5, 60]}
  largest:
    generate: {seed: 3, count: 10, sizes: [100, 100]}
