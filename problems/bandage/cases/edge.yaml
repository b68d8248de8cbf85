- {name: one-attack, input: [[1, 1, 1], 2, [[1, 1]]], expected: 1}
- {name: exactly-zero, input: [[2, 1, 2], 1, [[1, 1]]], expected: -1}
- {name: zero-then-time-to-heal, input: [[1, 9, 9], 5, [[1, 5], [9, 1]]], expected: -1}
- {name: attack-resets-the-count, input: [[2, 1, 1], 3, [[1, 1], [3, 2], [5, 1]]], expected: 1}
- {name: count-resets-at-full-health, input: [[3, 1, 5], 20, [[3, 10], [5, 1]]], expected: 10}
- {name: bonus-just-in-time, input: [[3, 1, 5], 20, [[1, 15], [5, 1]]], expected: 12}
- {name: bonus-just-missed, input: [[3, 1, 5], 20, [[1, 15], [4, 1]]], expected: 6}
- {name: three-bonuses, input: [[2, 1, 5], 50, [[1, 40], [8, 1]]], expected: 30}
- {name: heal-is-capped, input: [[9, 5, 1], 10, [[1, 1], [3, 2]]], expected: 8}
- {name: bonus-is-capped, input: [[1, 1, 50], 10, [[1, 5], [3, 2]]], expected: 8}
- {name: full-before-the-first-attack, input: [[1, 5, 5], 10, [[9, 10]]], expected: -1}
- {name: back-to-back, input: [[1, 9, 9], 10, [[1, 3], [2, 3], [3, 3]]], expected: 1}
- {name: last-second, input: [[50, 1, 1], 1000, [[1000, 100]]], expected: 900}
- {name: largest-numbers, input: [[50, 100, 100], 1000, [[1, 100], [999, 100], [1000, 100]]], expected: 800}
- name: longest-cast
  input: [[50, 1, 100], 1000, [[1, 100], [2, 100], [3, 100], [54, 1], [104, 1]]]
  expected: 897
