# yaml-language-server: $schema=../../judge/problems/problem.schema.json
name: Guess the number
interactive:
limits: {time: 1s}
