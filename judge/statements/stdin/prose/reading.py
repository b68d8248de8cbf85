"""Holds what has been read of the prose so far, and says which values a sentence is about."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from judge.statements.stdin import samples
from judge.statements.stdin.formats import WORD, Value
from judge.statements.stdin.notation import COMPARATOR
from judge.statements.stdin.prose.fitting import Fit
from judge.statements.stdin.prose.phrases import ASIDE, Sentence, without_quoted

_OF_ALL = r"(?i)\b(?:all|both|each|every|strings|words|lines|numbers|lengths|they|their|them)\b"
_AFTER_A_NAME = rf"(?:_|$|[,|)]| (?:{ASIDE}|{COMPARATOR}|and|is|are|consists|contains)\s)"


class Item(NamedTuple):
    """An item is a value, as a condition names one of its kind: `n`, `a_i` or `a_{i,j}`."""

    name: str
    depth: int
    is_text: bool
    row: int
    sentence: int  # that brings it in
    seen: list[str]  # its tokens in the examples

    def __str__(self) -> str:
        return self.name + ("", "_i", "_{i,j}")[self.depth]

    def is_named_in(self, text: str) -> bool:
        if self.name in ("a", "A") and not re.search(rf"\b{self.name}{_AFTER_A_NAME}", text):
            return False  # It is the article.
        return re.search(rf"(?<![\w'-]){self.name}(?![A-Za-z\d']|-th)", re.sub(r"[{}]", "", text)) is not None


class Subjects(NamedTuple):
    strings: list[Item]
    numbers: list[Item]
    are_new: bool  # The sentence brings them in, and so describes a line.


class Reading:
    def __init__(self, fit: Fit, sentences: Sequence[Sentence], story: str) -> None:
        self.fit = fit
        self.sentences = sentences
        self.story = story
        self.values: dict[str, Value] = {value.name: value for row in fit.layout.rows for value in row.values}
        self.items = list(_items_of(fit))
        self.asides = [aside for one in sentences for aside in one.asides if not self._is_of_an_index(aside)]
        self.conditions: list[str] = []  # other than the asides
        self.unread: list[str] = []
        self.rules: list[str] = []
        self.aliases: dict[str, str] = {}  # `|s|` for the n of "a string of length n", if the input has no n

    @property
    def all_conditions(self) -> list[str]:
        texts = [*self.asides, *self.conditions]
        for name, length in self.aliases.items():
            texts = [re.sub(rf"(?<![\w|']){name}(?![\w|'])", length, text) for text in texts]
        return texts

    def declare(self, item: Item, **fields: Any) -> None:
        self.values[item.name] = self.values[item.name]._replace(**fields)

    def subjects(self, position: int) -> Subjects:
        if own := [item for item in self.items if item.sentence == position]:
            return Subjects([one for one in own if one.is_text], [one for one in own if not one.is_text], are_new=True)
        return Subjects(self._meant(position, is_text=True), self._meant(position, is_text=False), are_new=False)

    def sentences_on(self, item: Item) -> list[Sentence]:
        each = zip(self.sentences, map(self.subjects, range(len(self.sentences))), strict=True)
        return [sentence for sentence, about in each if item in (about.strings if item.is_text else about.numbers)]

    def is_bounded(self, item: Item) -> bool:
        general = rf"(?<!\w){item.name.partition('_')[0]}(?:_\S+)?(?![A-Za-z])"
        return any(re.search(general, text) and re.search("[<>]", text) for text in self.asides)

    def _meant(self, position: int, *, is_text: bool) -> list[Item]:
        """A sentence that names none is about the latest, or about all so far if it says so."""
        text = without_quoted(self.sentences[position].text)
        alike = [item for item in self.items if item.is_text == is_text]
        if named := [item for item in alike if item.is_named_in(text)]:
            return named
        earlier = [item for item in alike if item.sentence < position or position < self.items[0].sentence]
        latest = [item for item in earlier if item.sentence == earlier[-1].sentence]
        is_after_a_list = not is_text and any(item.depth for item in latest)
        return earlier if re.search(_OF_ALL, text) and not is_after_a_list else latest

    def _is_of_an_index(self, aside: str) -> bool:
        found = re.fullmatch(r"(?:for (?:all |each )?)?\d <=? ([ijk])(?:(?:,| <=?) [ijk])? <=? [^_]{1,20}", aside)
        return found is not None and found[1] not in self.values


def _items_of(fit: Fit) -> Iterator[Item]:
    for position, row in enumerate(fit.layout.rows):
        for value in row.values:
            is_text = samples.kind_of(value, fit.tests, is_called_a_string=False) == WORD
            seen = list(samples.tokens_in([test[value.name] for test in fit.tests]))
            depth = bool(row.times) + bool(value.items)
            yield Item(value.name, depth, is_text, position, fit.sentences[value.name], seen)
