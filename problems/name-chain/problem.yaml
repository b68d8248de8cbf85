# yaml-language-server: $schema=../../judge/problems/problem.schema.json
name: Name chain
aliases: [prefix chain]
function:
  parameters:
    names: {type: "list[str]", length: [1, 300], distinct: true, alphabet: a-z, items: {length: [1, 12]}}
  returns: list[str]
groups:
  random:
    generate: {seed: 1, count: 40, sizes: [2, 300]}
