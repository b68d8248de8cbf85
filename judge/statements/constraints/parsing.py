"""Parses a sentence into facts, by the grammar of its language. The rules for whole clauses get their meanings here."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from lark import Lark, Token, v_args
from lark.exceptions import LarkError
from lark.lexer import Lexer

from judge.statements.constraints import facts, words
from judge.statements.constraints.facts import Calls, Fact, GraphIs, NotUnderstood, Reference, references_in
from judge.statements.constraints.predicates import Predicate, Predicates, all_of
from judge.statements.constraints.sections import KOREAN
from judge.statements.constraints.terms import Arithmetic, Listings, Subjects, always, flattened


@v_args(inline=True)
class Meanings(Arithmetic, Subjects, Listings, Predicates):
    nothing = always([])
    simple_graph = always([GraphIs(Reference(facts.EDGES), "simple")])
    connected_graph = always([GraphIs(Reference(facts.EDGES), "connected")])

    def start(self, *clauses: list[Fact]) -> list[Fact]:
        return list(flattened(clauses))

    def passed(self, meaning: Any, *_: Any) -> Any:
        return meaning

    passed_first = passed

    def passed_last(self, *meanings: Any) -> Any:
        return meanings[-1]

    def about(self, subjects: list[Any], *predicates: Predicate) -> list[Fact]:
        return all_of(*predicates)(subjects)

    def glossed(self, *parts: Any) -> list[Fact]:
        return self.about(*parts[-2:])

    def about_the_same(self, *parts: Any) -> list[Fact]:
        return self.about(self.parts_of_the_same(*parts[:-1]), parts[-1])

    def indexes(self, limits: list[Fact]) -> list[Fact]:
        """Limits on anything else would be a condition."""
        if not any(place.name in ("i", "j") for place in references_in(tuple(limits))):
            raise NotUnderstood
        return []

    def for_nodes(self, limits: list[Fact], *wholes: Reference) -> list[Fact]:
        if any(whole.name not in (facts.TREE, facts.LINKED_LIST) for whole in wholes):
            raise NotUnderstood

        def within(whole: Reference, place: Reference) -> Reference:
            return replace(place, name=whole.name) if place.name == facts.NODES else place

        return [facts.rewritten(fact, partial(within, whole)) for whole in wholes for fact in limits]

    def columns(self, subject: Reference, row: list[Reference]) -> list[Fact]:
        return self.about([subject], self.has_columns(row))

    def graph_lacks(self, *qualities: str) -> list[Fact]:
        return self.about([Reference(facts.EDGES)], self.graph_is(*qualities))

    def single_spaces(self, subjects: list[Reference] | None = None) -> list[Fact]:
        return self.about(subjects or [Reference(facts.STRINGS)], self.has_single_spaces())

    def no_outer_spaces_in(self, text: Reference | None = None) -> list[Fact]:
        return self.about([text or Reference(facts.STRINGS)], self.no_outer_spaces())

    def a_word_in(self, text: Reference) -> list[Fact]:
        return self.about([text], self.has_a_word())

    def node_exists(self, value: Reference, whole: Reference) -> list[Fact]:
        return self.about([value], self.member_of(whole))

    def has_a_node(self, whole: Reference, value: Reference) -> list[Fact]:
        return self.node_exists(value, whole)

    def cells(self, count: tuple[str, int], wanted: Any) -> list[Fact]:
        return self.occurrences(count, wanted, Reference(facts.GRID))

    def occurrences(self, count: tuple[str, int], wanted: Any, whole: Reference) -> list[Fact]:
        return self.about([whole], self.has_count(count, wanted))

    def calls(self, *parts: Any) -> list[Fact]:
        (most,) = (part for part in parts if not isinstance(part, Token))
        if not isinstance(most, int):
            raise NotUnderstood
        return [Calls(most)]


class _TokenListLexer(Lexer):
    """This lexer passes on tokens that are already cut."""

    def __init__(self, _settings: object) -> None:
        pass

    def lex(self, tokens: Any) -> Iterator[Token]:  # type: ignore[override]
        yield from tokens


class _Grammar:
    def __init__(self, language: str) -> None:
        text = "".join(Path(__file__).with_name(f"{name}.lark").read_text("utf-8") for name in ("arithmetic", language))
        starts = ["start", "filler", "topic"] if language == KOREAN else ["start", "filler"]
        self._parser = Lark(text, lexer=_TokenListLexer, start=starts, maybe_placeholders=False)
        self._terminals = {terminal.pattern.value: terminal.name for terminal in self._parser.terminals}
        self._fillers = {rule.expansion[0].name for rule in self._parser.rules if rule.origin.name == "filler"}

    def readings(self, sentence: str, names: Collection[str], start: str) -> Iterator[Any]:
        for reading in words.readings(sentence, self._terminals, names):
            tokens = [token for token in map(self._token, reading) if token.type not in self._fillers]
            try:
                yield Meanings().transform(self._parser.parse(tokens, start=start))
            except LarkError:  # which also wraps what a meaning raises
                continue

    def _token(self, word: words.Word) -> Token:
        return Token(self._terminals[str(word.value)] if word.kind == words.KEYWORD else word.kind, word.value)


def facts_in(clause: str, language: str, names: Collection[str]) -> list[Fact] | None:
    """Returns None if the clause is not understood. `names` are those that the problem is known to use."""
    found: list[Fact] | None = _likeliest(clause, language, names, "start")
    return found


def subjects_in(opening: str, names: Collection[str]) -> list[Reference]:
    """Returns the subjects of a Korean clause, given its words up to the particle. Prose has none."""
    return _likeliest(opening, KOREAN, names, "topic") or []


def _likeliest(sentence: str, language: str, names: Collection[str], start: str) -> Any:
    try:
        return next(_grammar(language).readings(sentence, names, start), None)
    except NotUnderstood:
        return None


@cache
def _grammar(language: str) -> _Grammar:
    return _Grammar(language)
