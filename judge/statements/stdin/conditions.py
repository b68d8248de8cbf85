"""Reads a contest's conditions into facts about the parameters."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from judge.statements.constraints import arithmetic, facts, parsing, sections
from judge.statements.constraints.facts import Comparison, Expression, Fact, NotUnderstood, Operation, Reference
from judge.statements.stdin import notation, wording
from judge.statements.stdin.parameters import EDGES
from judge.statements.stdin.variables import PLACE, Variables, with_places
from judge.statements.to_bounds.lines import ParsedLine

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
    " acyclic dag guaranteed with vertices nodes"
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
                parsed.facts += [simpler for fact in found for simpler in _as_bounds(fact)]
                parsed.is_understood &= is_whole
            yield parsed


def equation(text: str, variables: Variables) -> Fact:
    """Raises NotUnderstood."""
    names = frozenset(variable.parameter for variable in variables.values())
    match _facts_in(re.sub(r"\|(\w+)\|", r"\1.length", text), names):
        case (fact,):
            return fact
    raise NotUnderstood


def _in_parts(clause: str, names: frozenset[str], variables: Variables) -> tuple[list[Fact], bool]:
    """Returns the facts that it could read, and whether they are all that the clause says."""
    if (found := _facts_in(clause, names)) is not None:
        return list(found), True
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
        found = found or _beyond_the_grammar(clause, names) or parsing.facts_in(clause, sections.ENGLISH, names)
    except NotUnderstood:
        return None
    return None if found is None else tuple(found)


def _of_a_graph(clause: str, names: frozenset[str]) -> list[Fact] | None:
    text = clause.lower()
    listing = rf"\({EDGES}\[[^()]*\)|\.\.\."  # as in "the edges (a_1, b_1), ..., (a_m, b_m)"
    words = set(re.findall(r"[a-z]+", re.sub(listing, "", text))) - {name.lower() for name in names}
    if not words.issubset(_WORDS_OF_GRAPHS.split()) or re.search(r"\bnot (a |an )?(tree|connected|simple)", text):
        return None
    qualities = (quality for pattern, own in _GRAPH_QUALITIES.items() if re.search(pattern, text) for quality in own)
    return [facts.GraphIs(Reference(EDGES), quality) for quality in dict.fromkeys(qualities)]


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
        case Comparison(0, "<=", Operation("abs")):
            return []
        case Comparison(Reference() as item, "<" | "<=" as sign, Reference() as other) if follows(item, other):
            return [facts.Sorted(item), facts.Distinct(item)] if sign == "<" else [facts.Sorted(item)]
    return [fact]


def follows(item: Reference, other: Reference) -> bool:
    """Tells whether the other is the next item of the same list, as with `a[i]` and `a[i + 1]`."""
    if item.name != other.name or item.is_length or not item.steps or item.steps[1:] != other.steps[1:]:
        return False
    index = Reference("i")
    pairs = ((index, Operation("+", (index, 1))), (Operation("-", (index, 1)), index))
    return (item.steps[0], *other.steps[:1]) in pairs
