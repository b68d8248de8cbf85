- input: [[3, -1, 4, 1]]
  expected: 8
- name: nothing-positive
  input: {numbers: [-5, 0]}
  expected: 0
