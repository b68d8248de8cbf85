"""Describes what some sample strings have in common: which tokens they have, how long, and in which order."""

import re
from collections import Counter
from functools import lru_cache
from itertools import pairwise

from judge.bounds import forms

START, END, NUMBER, TIME = "start", "end", "number", "time"
_TOKEN = re.compile(rf"{forms.CLOCK}|[0-9]+|[A-Za-z]+|.", re.DOTALL)
_FEWEST_TO_COUNT = 3  # samples, for a count that they share to be no chance


def tokens_of(text: str) -> list[str]:
    return _TOKEN.findall(text)


@lru_cache(maxsize=4096)
def kind_of(token: str) -> str:
    """A sign is its own kind, and the only kind whose name is one character."""
    if not (token.isascii() and token[0].isalnum()):
        return token
    if ":" in token:
        return TIME if re.fullmatch(r"([01]\d|2[0-3])(:[0-5]\d)+", token) else "duration"
    if token.isdigit():
        return "padded" if token[0] == "0" and len(token) > 1 else NUMBER
    return "lower" if token.islower() else "upper" if token.isupper() else "title" if token.istitle() else "mixed"


def state_after(before: str, kind: str) -> tuple[str, str]:
    """What may follow a sign depends on what came before it."""
    return (before if len(kind) == 1 else "", kind)


class Syntax:
    def __init__(self, samples: tuple[str, ...]) -> None:
        self.following: dict[tuple[str, str], list[str]] = {}  # the tokens seen in each state, and "" for the end
        self._lengths: dict[str, set[int]] = {}
        split = list(map(tokens_of, samples))
        for tokens in split:
            state = ("", START)
            for token in tokens:
                self.following.setdefault(state, []).append(token)
                self._lengths.setdefault(kind_of(token), set()).add(len(token))
                state = state_after(state[1], kind_of(token))
            self.following.setdefault(state, []).append("")
        self._steps = {
            (state, kind_of(token) if token else END) for state, seen in self.following.items() for token in seen
        }
        self._fewest = min(map(len, split))
        counts = [Counter(map(kind_of, tokens)) for tokens in split]
        self.fixed_counts = {
            kind: count
            for kind, count in counts[0].items()
            if (len(samples) >= _FEWEST_TO_COUNT or kind == TIME) and all(one[kind] == count for one in counts)
        }
        self._has_zero = any("0" in tokens for tokens in split)

    @property
    def has_only_numbers(self) -> bool:
        """Tells whether there are only numbers and signs, and no brackets, which would give them a structure."""
        return {kind for kind in self._lengths if len(kind) > 1 or kind in "([{"} == {NUMBER}

    def leaves_out_little(self, alphabet: str) -> bool:
        """It does if it has every sign, between numbers both short and long. Words could have more than it shows."""
        signs = {letter for letter in alphabet if not letter.isdigit()}
        return self.has_only_numbers and signs <= self._lengths.keys() and self._lengths[NUMBER] >= {1, 2, 3}

    def allows(self, text: str) -> bool:
        tokens = tokens_of(text)
        kinds = list(map(kind_of, tokens))
        states = [("", START), *(state_after(*pair) for pair in pairwise([START, *kinds]))]
        return (
            len(tokens) >= self._fewest
            and self._steps.issuperset(zip(states, [*kinds, END], strict=True))
            and all(map(self._is_usual, set(tokens)))
            and all(kinds.count(kind) == count for kind, count in self.fixed_counts.items())
        )

    def _is_usual(self, token: str) -> bool:
        lengths = self._lengths[kind_of(token)]
        return min(lengths) <= len(token) <= max(lengths) and (token != "0" or self._has_zero)


@lru_cache(maxsize=64)
def of(samples: tuple[str, ...]) -> Syntax:
    return Syntax(samples)
