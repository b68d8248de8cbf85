"""Reads a contest's conditions into facts about the parameters."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from judge.statements.constraints import arithmetic, facts, parsing, sections
from judge.statements.constraints.facts import Comparison, Expression, Fact, NotUnderstood, Operation, Reference
from judge.statements.stdin import notation, wording
from judge.statements.stdin.parameters import EDGES
from judge.statements.stdin.variables import PLACE, Variables, with_places
from judge.statements.to_bounds.lines import ParsedLine

DISTINCT_PAIRS = "len({{frozenset((row[{1}], row[{2}])) for row in {0}}}) == len({0})"

_MOST_CHARACTERS = 4000  # that are parsed, in all
_LONGEST_SENTENCE = 500
_TERM = rf"(?:abs|min|max|sum|floor)?[-(]*(?:\d+(?:\.\d+)?|{PLACE})\)*"
_CHAIN = rf"(?<![\w.\]]){_TERM}(?: ?(?:{notation.COMPARATOR}|[-+*/^,]) ?{_TERM}){{1,40}}"
_SUPPOSES = r"(?i)\b(if|when|unless|or|not|no|exists?|some|at least one|such that|number of)\b"
_GRAPH_QUALITIES = {
    r"\btree\b": ("tree",),
    r"\bconnected\b": ("connected",),
    r"\bsimple\b": ("simple", "loopless"),
    r"\b(no|not|neither)\b.*\b(multi|double|duplicate|parallel|repeated)": ("simple",),
    r"\b(no|not|neither)\b.*\b(self[- ]?)?loops?\b": ("loopless",),
    r"\b(no|not)\b.*\bdirected cycles?|\bacyclic\b|\bdag\b": ("dag",),
}
_WORDS_OF_GRAPHS = (
    "the a an given input in as graph edges edge is are it its this that there form forms represent represents"
    " describe describes has have contain contains does do no not neither nor or and any valid undirected directed"
    " tree connected simple self loop loops multiple multi double duplicate duplicated parallel repeated cycle cycles"
    " acyclic dag guaranteed with vertices nodes defined by"
)


def read(sentences: Sequence[str], variables: Variables) -> Iterator[ParsedLine]:
    """The text of each line names the parameters, as problem.yaml does."""
    names = frozenset(variable.parameter for variable in variables.values())
    room = _MOST_CHARACTERS
    for sentence in dict.fromkeys(sentences):
        if (room := room - len(sentence)) < 0 or len(sentence) > _LONGEST_SENTENCE:
            yield ParsedLine(sentence[:_LONGEST_SENTENCE], is_understood=False)
            continue
        for variant in wording.variants(wording.without_ellipses(sentence), variables):
            parsed = ParsedLine(with_places(variant, variables))
            for clause in wording.clauses_in(parsed.text, variables):
                found, is_whole = _in_parts(clause, names, variables)
                kept = [fact for fact in found if not _bounds_the_value_of_a_string(fact, variables)]
                parsed.facts += [simpler for fact in kept for simpler in _as_bounds(fact)]
                parsed.is_understood &= is_whole and len(kept) == len(found)
            yield parsed


def _bounds_the_value_of_a_string(fact: Fact, variables: Variables) -> bool:
    """A number such as 0.500 is kept as a string, and a bound on it would be taken for one on its length."""
    if not isinstance(fact, Comparison) or fact.sign in ("==", "!="):
        return False
    depths = {variable.parameter: variable.depth for variable in variables.values() if variable.is_text}
    places = (side for side in (fact.left, fact.right) if isinstance(side, Reference) and not side.is_length)
    return any(len(place.steps) <= depths.get(place.name, -1) for place in places)


def equation(text: str, variables: Variables) -> Fact:
    """Raises NotUnderstood."""
    names = frozenset(variable.parameter for variable in variables.values())
    match _facts_in(re.sub(r"\|(\w+)\|", r"\1.length", text), names):
        case (fact,):
            return fact
    raise NotUnderstood


def lengths_told_in(story: str, variables: Variables) -> Iterator[Fact]:
    """Finds "a string s of length n", which the constraints may not repeat."""
    for name, length in dict.fromkeys(
        re.findall(r"\bstrings? (\w+),? of length (\w+)(?! ?[-+*/^]| or\b| and \w+\W)", story)[:10]
    ):
        if name in variables and variables[name].is_text and not variables[name].depth:
            with suppress(NotUnderstood):
                yield equation(f"{name}.length == {length}", variables)


def _in_parts(clause: str, names: frozenset[str], variables: Variables) -> tuple[list[Fact], bool]:
    """Returns the facts that it could read, and whether they are all that the clause says."""
    if (found := _facts_in(clause, names)) is not None:
        # In "a[i], b[i] are distinct", no value may be in both lists either.
        return list(found), sum(isinstance(fact, facts.Distinct) for fact in found) < 2
    first, *others = re.split(r", and |,? and (?=contains|has|consists|is |each |its )|, where ", clause, maxsplit=1)
    if others and (found := _facts_in(first, names)) is not None:
        subject = re.match(PLACE, first)
        is_a_predicate = subject and re.match(r"(contains|has|consists|is)\b", others[0])
        rest = f"{subject[0]} {others[0]}" if subject and is_a_predicate else others[0]
        more = [_in_parts(one, names, variables) for one in wording.clauses_in(rest, variables)]
        return [*found, *(fact for own, _ in more for fact in own)], all(is_whole for _, is_whole in more)
    chains = [] if re.search(_SUPPOSES, clause) else re.findall(_CHAIN, clause)
    return [fact for chain in chains if "<" in chain for fact in _facts_in(chain, names) or ()], False


@lru_cache(maxsize=1024)
def _facts_in(clause: str, names: frozenset[str]) -> tuple[Fact, ...] | None:
    try:
        found = _of_a_graph(clause, names) if EDGES in names else None
        found = (
            found
            or _unequal_rows(clause, names)
            or _beyond_the_grammar(clause, names)
            or parsing.facts_in(clause, sections.ENGLISH, names)
        )
    except NotUnderstood:
        return None
    if found is None:
        return None
    # The grammar takes the last word of "n is lucky" for a new name of n.
    is_a_quality = any(re.fullmatch("[a-z]{3,}", place.name) for place in _strangers(tuple(found), names))
    return None if is_a_quality else tuple(found)


def _strangers(found: tuple[Fact, ...], names: frozenset[str]) -> list[Reference]:
    return [place for place in facts.references_in(found) if place.name not in names]


def _of_a_graph(clause: str, names: frozenset[str]) -> list[Fact] | None:
    text = clause.lower()
    listing = rf"\({EDGES}\[[^()]*\)|{EDGES}\[i\]|\.\.\."  # as in "the edges (a_1, b_1), ..., (a_m, b_m)"
    words = set(re.findall(r"[a-z]+", re.sub(listing, "", text))) - {name.lower() for name in names}
    if not words.issubset(_WORDS_OF_GRAPHS.split()) or re.search(r"\bnot (a |an )?(tree|connected|simple)", text):
        return None
    qualities = (quality for pattern, own in _GRAPH_QUALITIES.items() if re.search(pattern, text) for quality in own)
    return [facts.GraphIs(Reference(EDGES), quality) for quality in dict.fromkeys(qualities)]


def _unequal_rows(clause: str, names: frozenset[str]) -> list[Fact] | None:
    """Reads `(a[i], b[i]) != (a[j], b[j])`. With braces, or with the second pair turned, order does not count."""
    row = rf"[({{]({PLACE}(?:, ?{PLACE})+)[)}}]"
    if not (found := re.fullmatch(f"{row} != {row}", clause)) or "[j]" not in found[2]:
        return None
    one, other = (re.findall(PLACE, listed) for listed in (found[1], found[2].replace("[j]", "[i]")))
    if one == other and clause.startswith("("):
        return parsing.facts_in(f"({found[1]}) are distinct", sections.ENGLISH, names)
    match [_expression(text, names) for text in one]:
        case [Reference(name, (_, int(first))), Reference(same, (_, int(second)))] if name == same:
            return [facts.Holds(DISTINCT_PAIRS, (Reference(name), first, second))] if set(one) == set(other) else None
    return None


def _beyond_the_grammar(clause: str, names: frozenset[str]) -> list[Fact] | None:
    operand = r"([^(),]{1,40})"
    templates = {
        rf"\({operand}, ?{operand}\) != \({operand}, ?{operand}\)": "({0}, {1}) != ({2}, {3})",
        rf"(?i)gcd ?\({operand}, ?{operand}\) = {operand}": "math.gcd({0}, {1}) == {2}",
        rf"({PLACE}) and ({PLACE}) are (?:coprime|relatively prime)": "math.gcd({0}, {1}) == 1",
    }
    for pattern, template in templates.items():
        if found := re.fullmatch(pattern, clause):
            return [facts.Holds(template, tuple(_expression(text, names) for text in found.groups()))]
    found = re.fullmatch(r"(.{1,40}?) is (not )?(?:divisible by|a multiple of) ([^,]{1,40})", clause)
    if found and (found[2] or not re.fullmatch(wording.SUBJECTS, found[1])):
        remainder = Operation("%", (_expression(found[1], names), _expression(found[3], names)))
        return [Comparison(remainder, "!=" if found[2] else "==", 0)]
    return None


def _expression(text: str, names: frozenset[str]) -> Expression:
    match _facts_in(f"0 == {text}", names):
        case (Comparison(right=expression),):
            return expression
    raise NotUnderstood


def _as_bounds(fact: Fact) -> list[Fact]:
    """Restates what a bound can say, but the grammar gives as a mere comparison."""
    match fact:
        case Comparison(Operation("abs", (inner,)), "<" | "<=" as sign, most):
            return [Comparison(arithmetic.operation("-", 0, most), sign, inner), Comparison(inner, sign, most)]
        case Comparison(Reference(_, (row, column)) as cell, "==", value) | facts.OneOf(
            Reference(_, (row, column)) as cell, (value,)
        ) if row == column and isinstance(row, Reference):
            return [facts.Holds("{0} == {1}", (cell, value))]  # A bound would be of every cell.
        case Comparison(0, "<=", Operation("abs")):
            return []
        case Comparison(Reference() as item, "<" | "<=" as sign, Reference() as other) if follows(item, other):
            return [facts.Sorted(item), facts.Distinct(item)] if sign == "<" else [facts.Sorted(item)]
    return [fact]


def implied(said: Sequence[Fact]) -> Iterator[Fact]:
    """Yields the bounds that follow from conditions which no bound can express."""
    for fact in said:
        match fact:
            case Comparison(Operation("sum", (Reference() as item,)), "<" | "<=" | "==", most):
                item = item if item.steps else Reference(item.name, (Reference("i"),))
                lows = [
                    one.left for one in said if isinstance(one, Comparison) and one.right == item and one.sign != "!="
                ]
                if item.is_length or any(arithmetic.is_number(low) and low >= 0 for low in lows):
                    yield Comparison(item, "<=", most)
            case Comparison(Reference(name) as item, _, _) if (shift := shift_from_index(fact)) is not None:
                yield Comparison(item, "<=", arithmetic.operation("+", Reference(name).length, shift - 1))


def shift_from_index(fact: Comparison) -> int | None:
    """Returns k if the fact says that an item is at most its index plus k."""
    index = Reference("i")
    if not isinstance(fact.left, Reference) or fact.left.steps[:1] != (index,) or fact.sign not in ("<", "<="):
        return None
    match fact.right:
        case Operation("+" | "-" as sign, (base, int(shift))) if base == index:
            return (shift if sign == "+" else -shift) - (fact.sign == "<")
    return -(fact.sign == "<") if fact.right == index else None


def follows(item: Reference, other: Reference) -> bool:
    """Tells whether the other is the next item of the same list, as with `a[i]` and `a[i + 1]`."""
    if item.name != other.name or item.is_length or not item.steps or item.steps[1:] != other.steps[1:]:
        return False
    index = Reference("i")
    pairs = ((index, Operation("+", (index, 1))), (Operation("-", (index, 1)), index))
    return (item.steps[0], *other.steps[:1]) in pairs
