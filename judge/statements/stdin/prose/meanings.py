"""Restates what the prose says of the values as the conditions that the grammar of constraints knows."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from judge.statements.stdin import notation, samples
from judge.statements.stdin.formats import INT, TEXT, WORD, InputFormat, Value
from judge.statements.stdin.notation import COMPARATOR
from judge.statements.stdin.prose import letters, limits, remarks
from judge.statements.stdin.prose.fitting import Fit
from judge.statements.stdin.prose.phrases import ASIDE, CHARACTERS, PICTURE, QUOTED, Sentence, without_quoted

_OF_ALL = r"(?i)\b(?:all|both|each|every|strings|words|lines|numbers|lengths|they|their|them)\b"
_MOST_DIGITS = 100  # of a number that is still declared as one
_POWER = r"10\^\(?(10\^\d|\d{3,7})\)?(?![\d^])"
_MAY_LEAD_WITH_ZEROS = r"(?i)\b(?:may|can|possibly|might)\b[^,]{0,30}leading zero"
_CHOICES = r"(?:either |one of )?(-?\d+(?:(?:, | or |, or )-?\d+)* or -?\d+)\b|possible values are (\d) [a-z ]+ and (\d)\b[a-z ]*"
_OVER_TESTS = r"(?i)\b(?:sum|total)\b.*\b(?:test|cases|queries|sets|all strings|input|exceed)"
_REWORDING = r",? \(?(?:it means|which means|i\. ?e\.|that is|in other words)[ ,].*"
_ORDERS = {
    r"(?:strictly )?(?<!non-)(?:increasing|ascending)": "<",
    r"non-decreasing|sorted(?! in| by)": "<=",
    r"(?:strictly )?(?<!non-)(?:decreasing|descending)": ">",
    r"non-increasing": ">=",
}
_DIFFER = r"(?:\b(?:pairwise |all )?(?:distinct|different|unique)\b(?! from| length| ways| colou?rs)|\bnot (?:coincide|equal|the same)\b(?: with)?)"
_PLACES = r"(?i)\b(?:points?|cells?|positions?|squares?|locations?|fields?|coordinates|cities)\b"
_A_TREE = r"(?i)\btree\b"
_CONNECTED = (
    r"(?i)(?<!not )(?<!necessarily )\bconnected(?:,? \w+){0,2} graph|\b(?:graph|network) (?:is|will be) (?:\w+ and )?connected"
    r"|\b(?:get|reach\w*|travel|go|path|way)\b.{0,40}\b(?:any|every|each)\b.{0,40}\b(?:any|every|each) other"
)
_SIMPLE = (
    r"(?i)\b(?:no|not|without|neither)\b.{0,40}\b(?:loops?|(?:multiple|parallel|duplicate) (?:edges|roads)|itself)"
    r"|\b(?:at most|no more than) (?:one|1) (?:\w+ )?(?:edge|road)"
)


class Item(NamedTuple):
    """An item is a value, as a condition names one of its kind: `n`, `a_i` or `a_{i,j}`."""

    value: Value
    depth: int
    is_text: bool
    row: int
    sentence: int
    seen: list[str]  # its tokens in the examples

    @property
    def name(self) -> str:
        return self.value.name

    def __str__(self) -> str:
        return self.name + ("", "_i", "_{i,j}")[self.depth]


class Meanings:
    def __init__(self, fit: Fit, sentences: Sequence[Sentence], story: str) -> None:
        self._fit = fit
        self._story = story
        self._sentences = list(sentences)
        self._items = list(self._items_of(fit))
        self._conditions: list[str] = []
        self._unread: list[str] = []
        self._aliases: dict[str, str] = {}  # for the name of a length that the input does not give
        self._about: dict[str, list[str]] = defaultdict(list)  # the sentences on each string
        self._values = {item.name: item.value for item in self._items}
        self._asides = [aside for sentence in sentences for aside in sentence.asides]
        self._asides = [aside for aside in self._asides if not self._is_of_an_index(aside)]
        self._items = [self._as_digits(item) or item for item in self._items]
        for item in self._items:  # So that `|k|` is taken for no length.
            if not item.is_text and all(re.fullmatch(r"-?\d+", text) for text in item.seen):
                self._values[item.name] = item.value._replace(kind=INT)

    def layout(self) -> InputFormat:
        for position, sentence in enumerate(self._sentences):
            for item in self._subjects(position, is_text=True):
                self._about[item.name].append(" ".join((sentence.text, *sentence.asides)))
        for item in self._items:
            self._read_letters(item)
        self._read_graph()
        for position, sentence in enumerate(self._sentences):
            if not remarks.says_nothing_of_the_input(sentence.text) or self._own(position):
                self._read(position, sentence)
        self._link_lengths()
        conditions = [self._with_aliases(text) for text in (*self._asides, *self._conditions)]
        rows = (row._replace(values=tuple(self._values[value.name] for value in row.values)) for row in self._fit.layout.rows)
        return self._fit.layout._replace(rows=tuple(rows), conditions=conditions, unread=self._unread, all_restrict=True)

    @staticmethod
    def _items_of(fit: Fit) -> Iterator[Item]:
        for position, row in enumerate(fit.layout.rows):
            for value in row.values:
                is_text = samples.kind_of(value, fit.tests, is_called_a_string=False) == WORD
                seen = list(samples.tokens_in([test[value.name] for test in fit.tests]))
                yield Item(value, bool(row.times) + bool(value.items), is_text, position, fit.sentences[value.name], seen)

    def _is_of_an_index(self, aside: str) -> bool:
        found = re.fullmatch(r"(?:for (?:all |each )?)?\d <=? ([ijk])(?:(?:,| <=?) [ijk])? <=? [^_]{1,20}", aside)
        return found is not None and found[1] not in self._values

    def _own(self, position: int) -> list[Item]:
        return [item for item in self._items if item.sentence == position]

    def _subjects(self, position: int, *, is_text: bool) -> list[Item]:
        """Returns the strings or the numbers that a sentence is about."""
        text = without_quoted(self._sentences[position].text)
        alike = [item for item in self._items if item.is_text == is_text]
        if own := self._own(position):
            return [item for item in own if item in alike]
        if named := [item for item in alike if _is_named(item, text)]:
            return named
        earlier = [item for item in alike if item.sentence < position] or alike
        latest = [item for item in earlier if item.sentence == earlier[-1].sentence]
        return earlier if re.search(_OF_ALL, text) and (is_text or not latest[-1:] or not latest[-1].depth) else latest

    def _is_bounded(self, item: Item) -> bool:
        general = rf"(?<![\w]){re.escape(item.name.partition('_')[0])}(?:_\S+)?(?![A-Za-z])"
        return any(re.search(general, text) and re.search("[<>]", text) for text in self._asides)

    def _as_digits(self, item: Item) -> Item | None:
        """A number is a string of digits if it may start with zeros, or be too long for arithmetic."""
        if item.depth > 1 or not all(text.isdecimal() for text in item.seen) or (item.is_text and item.value.kind):
            return None
        texts = [one.text for at, one in enumerate(self._sentences) if item in self._subjects(at, is_text=item.is_text)]
        about = " ".join(texts)
        huge = next((aside for aside in self._asides if _is_named(item, aside) and re.search(_POWER, aside)), "")
        longest = [limit for text in texts for limit in limits.limits_in(text) if limit.is_of_a_length]
        is_long = any(not re.fullmatch(r"\d\d?|100", limit.high or "1") for limit in longest)
        is_binary = re.search(r"\bbinary\b", about) is not None
        if not huge and (self._is_bounded(item) or not (is_long or is_binary or (longest and item.is_text))):
            return None
        if huge and (power := re.search(_POWER, huge)):
            self._asides[self._asides.index(huge)] = f"1 <= |{item}| <= {power[1]}"
            self._asides += [f"1 <= |{other}| <= {power[1]}" for other in self._items if _is_named(other, huge)]
            self._asides.append(huge) if self._has_a_later(item, huge) else None
        self._values[item.name] = item.value._replace(kind=WORD, alphabet="01" if is_binary else "0123456789")
        if not re.search(_MAY_LEAD_WITH_ZEROS, about):
            self._conditions.append(f"{item} has no leading zeros")
            if not any(text == "0" for text in item.seen) and not re.match("0 <=", huge):
                self._conditions.append(f'{item} != "0"')
        return item._replace(is_text=True)

    def _has_a_later(self, item: Item, aside: str) -> bool:
        return any(_is_named(other, aside) for other in self._items[self._items.index(item) + 1 :])

    def _read_letters(self, item: Item) -> None:
        if not item.is_text or (value := self._values[item.name]).alphabet:
            return
        about = " ".join(self._about[item.name])
        if form := next(letters.forms_in(about, self._story, item.seen), None):
            self._values[item.name] = value._replace(form=(form,))
            self._conditions.append(f"|{item}| <= {max(map(len, (*item.seen, *re.findall(r'[^{|}]+(?=[|])|(?<=[|])[^{|}]+', form))))}")
            self._asides = [aside for aside in self._asides if not re.search(r"(?i)\b(hh|mm|ss)\b", aside)]
            return
        told = [line for line in re.split(r"(?<=\.) |\n", self._story) if re.search(rf"{CHARACTERS}|binary", line)]
        earlier = [" ".join(self._about[other.name]) for other in self._items if other.is_text]
        texts = [about, *(f"{about} {line}" for line in told), f"{about} {' '.join(told)}", *earlier]
        alphabet = next(filter(None, (letters.alphabet_in(text, item.seen) for text in texts)), "")
        self._values[item.name] = value._replace(alphabet=alphabet)
        is_a_word = value.kind == WORD and all(text.isalnum() for text in item.seen)
        if value.kind == TEXT or (not alphabet and not is_a_word):
            self._unread.append(self._sentences[item.sentence].quoted)
        if all(len(text) == 1 for text in item.seen) and not re.search(rf"string|word|\|{item.name}|length", about):
            self._conditions.append(f"|{item}| = 1")

    def _link_lengths(self) -> None:
        """Prose often leaves it unsaid that a string has one character for each of the things that were counted."""
        said = " ".join(map(self._with_aliases, (*self._asides, *self._conditions)))
        counts = [item.name for item in self._items if not item.depth and not item.is_text]
        for item in self._items:
            if item.is_text and not re.search(rf"\|{item.name}(?:_\S+)?\|", said):
                own = ((test, text) for test in self._fit.tests for text in samples.tokens_in(test[item.name]))
                shared = ({name for name in counts if test[name] == str(len(text))} for test, text in own)
                self._conditions += [f"|{item}| = {name}" for name in set(counts).intersection(*shared)]

    def _read_graph(self) -> None:
        """Edges are drawn as a tree, or as a simple or connected graph, wherever the statement says so."""
        whole = "\n".join([*(sentence.text for sentence in self._sentences), self._story])
        self._graph = ""
        for position, row in enumerate(self._fit.layout.rows):
            ends = [item for item in self._items if item.row == position and not item.is_text]
            if not row.times or len(ends) not in (2, 3) or self._graph:
                continue
            nodes = re.fullmatch(r"\(?(\w+) ?- ?1\)?", row.times)
            if nodes and (re.search(_A_TREE, whole) or re.search(_CONNECTED, whole)):
                self._graph = "The graph is a tree"
                self._conditions += [f"1 <= {end} <= {nodes[1]}" for end in ends[:2] if not self._is_bounded(end)]
            elif re.search(_CONNECTED, whole):
                self._graph = "The graph is connected"
            elif re.search(_SIMPLE, whole):
                self._graph = "The graph has no self-loops and no multiple edges"
        self._conditions += [self._graph] * bool(self._graph)

    def _read(self, position: int, sentence: Sentence) -> None:
        own, text = self._own(position), sentence.text
        if self._fit.layout.tests and re.search(_OVER_TESTS, text) and not own:
            self._conditions += self._totals_in(sentence.quoted, position)
            return
        strings, numbers = (self._subjects(position, is_text=is_text) for is_text in (True, False))
        if strings and all(self._values[item.name].form for item in strings) and (own or not numbers):
            if not re.search(remarks.GUARANTEES, text) or re.search(QUOTED, text):
                return
        rest = self._without_counts(text, strings)
        rest = self._without_limits(re.sub(letters.SPAN, " ", rest) if strings else rest, strings, numbers, bool(own))
        rest = self._without_qualities(rest, position, strings, numbers)
        if any(self._values[item.name].alphabet for item in strings):
            rest = re.sub(r"\b(?:either|one of)\b|(?<![\w<>=] )\b[01]\b", " ", rest)
        is_a_line = bool(own) or sentence.text == self._sentences[0].text
        is_of_numbers = not any(item.depth or item.is_text for item in own or self._items)
        if remarks.may_restrict(rest, describes_a_line=is_a_line, is_of_numbers=is_of_numbers):
            self._conditions.append(re.sub(_REWORDING, "", sentence.quoted))

    def _totals_in(self, text: str, position: int) -> list[str]:
        """Spells each sum over the tests as the one sentence that is understood."""
        limit = r"(?:(?:not|never) exceeds?|at most|not? (?:greater|more|larger) than|less than or equal to|<=) ([\d^* ]*\d)"
        totals, start = [], 0
        for found in re.finditer(limit, text):
            clause, start = text[start : found.start()], found.end()
            summed = re.sub(r"(?i)^.*?\b(?:sum|total)\b", "", clause)
            if re.search(r"[*+^]|\b(?:products?|squares?|[a-z]_[ij])\b", summed) and "length" not in summed:
                terms = re.findall(r"(?<![\w'])\w(?: ?[*+^] ?\w)+", summed)
            else:
                named = [item for item in self._items if _is_named(item, summed) and not item.depth]
                terms = [f"|{item}|" if item.is_text else str(item) for item in named]
                terms = terms or [f"|{item}|" for item in self._items if item.is_text and "length" in clause]
            totals += [f"the sum of {term} over all test cases does not exceed {found[1]}" for term in terms]
            if not terms and re.search(r"(?i)\b(?:sum|total)\b", clause):
                return [text]
        return totals or [text]

    def _without_counts(self, text: str, strings: list[Item]) -> str:
        """Reads "at least one" and "exactly one" of a character."""
        said = re.search(r"\b(at least|exactly) (?:one|once|1)\b(?! and at most)", text)
        if not said or len(strings) != 1 or re.search(r"\b(?:not?|if|or|each (?:row|line|column)|ways?|solution|answer|pair|such)\b", without_quoted(text)):
            return text
        (item,) = strings
        alphabet = self._values[item.name].alphabet
        quoted = [one or other for one, other in re.findall(QUOTED, text)]
        # Where each character stands for something, "at least one" of any is met by one of each.
        wanted = quoted or (list(alphabet) if len(alphabet) <= 3 and said[1] == "at least" else [])
        if not wanted or max(map(len, wanted)) > 1 or re.search(r"consist|\bonly\b|\bfirst line\b", text):
            return text
        self._conditions += [f'{item.name} contains {said[1]} one "{letter}"' for letter in wanted]
        return ""

    def _without_limits(self, text: str, strings: list[Item], numbers: list[Item], is_a_line: bool) -> str:
        open_numbers = [item for item in numbers if not self._is_bounded(item)]
        described = re.search(r" — (?=the )|\b(?:numbered|indexed|if)\b|\bIf\b", text)
        for limit in reversed(list(limits.limits_in(text))):
            if described and described.start() < limit.start and not (strings and described[0] == " — "):
                continue
            if limit.is_of_a_length and strings:
                if not self._measure(limit, strings, text, is_a_line):
                    continue
            elif limit.is_of_a_length and re.search(r"digits?\b|length", text) and open_numbers and (limit.high or "1").isdecimal():
                if int((limit.high or "1")[:4]) > _MOST_DIGITS or any(item.value.items for item in open_numbers):
                    continue
                low = f"10^{int(limit.low[:4]) - 1} <= " if limit.low.isdecimal() and limit.low != "1" else "0 <= "
                self._conditions += [f"{low}{item}{f' < 10^{limit.high}' * bool(limit.high)}" for item in open_numbers]
            elif open_numbers and not limit.is_of_a_length and not re.search(r"(?i)\b(?:sum|total|product)\b", text):
                self._conditions += [limit.on(str(item)) for item in open_numbers]
            else:
                continue
            text = f"{text[: limit.start]} {text[limit.end :]}"
            text = re.sub(r"\b(?:range|between|absolute value|equals?)\b", " " * 5, text) if limit.start < 0 else text
        if open_numbers and (choices := re.search(_CHOICES, text)):
            listed = choices[1] or f"{choices[2]} or {choices[3]}"
            self._conditions += [f"{item} is {listed}" for item in open_numbers]
            return re.sub(r"\bformat\b", " ", text.replace(choices[0], " "))
        if open_numbers and re.search("zeros and ones", text):
            self._conditions += [f"0 <= {item} <= 1" for item in open_numbers]
        return re.sub(r"\b(?:range|absolute value)\b", " ", text)

    def _measure(self, limit: limits.Limit, strings: list[Item], text: str, is_a_line: bool) -> bool:
        """Records a limit on the length of these strings, and tells whether it is one."""
        if limit.low != limit.high:
            self._conditions += [limit.on(f"|{item}|") for item in strings]
            return True
        if re.fullmatch(r"[A-Za-z]", limit.low) and limit.low not in self._values:
            if (alias := self._aliases.setdefault(limit.low, f"|{strings[0]}|")) != f"|{strings[0]}|" or strings[1:]:
                self._conditions += [f"|{item}| = {alias}" for item in strings if f"|{item}|" != alias]
            return True
        if limit.low.startswith("|") or any(item.is_text and limit.low in (item.name, str(item)) for item in self._items):
            return True
        fitting = [item for item in strings if not limit.low.isdecimal() or {str(len(one)) for one in item.seen} == {limit.low}]
        self._conditions += [limit.on(f"|{item}|") for item in fitting]
        return bool(fitting)

    def _without_qualities(self, text: str, position: int, strings: list[Item], numbers: list[Item]) -> str:
        is_a_line = bool(self._own(position))
        head = re.split(r" — (?=the |[a-z]{3})", text)[0] if is_a_line else text
        for word, least in (("positive", 1), ("non-negative", 0)):
            if re.search(rf"(?<!non-)\b{word}\b", head) and (is_a_line or not re.search(r"\b(?:one|if|area|least)\b", head)):
                self._conditions += [f"{least} <= {item}" for item in numbers if all(_is_at_least(one, least) for one in item.seen)]
        if found := re.search(r"\b(even|odd|prime)(?: positive)? (?:integer|number)s?\b(?! of)", head) if is_a_line else None:
            named = re.search(r"(\S+) is an? $", head[: found.start()])
            self._conditions += [f"{item} is {found[1]}" for item in (named.groups() if named else numbers)] or [head]
            text = text.replace(found[0], " ")
        if strings and (found := re.search(r"\blength\b.*\b(is (?:even|odd))\b", text)):
            self._conditions += [f"|{item}| {found[1]}" for item in strings]
            text = text.replace(found[1], " ")
        if found := re.search(r"(?i)\b(?:same|equal) lengths?\b|\blengths? .{0,30}\b(?:equal|the same)\b", text):
            alike = [item for item in self._items if item.is_text]
            if len(alike) == 2:
                self._conditions.append(f"|{alike[0]}| = |{alike[1]}|")
                text = text.replace(found[0], " ")
        lists = [item for item in numbers if item.depth == 1]
        if not is_a_line and not lists:
            lists = [item for item in self._items if item.depth == 1 and not item.is_text]
        if len(lists) == 1 or (lists and all(_is_named(item, text) for item in lists)):
            rest = self._without_orders(text, lists)
            text = rest if is_a_line or rest == text or re.search(r"\b(?:and|but)\b|;", rest) else ""
        if self._graph and not is_a_line and any(re.search(cue, text) for cue in (_A_TREE, _CONNECTED, _SIMPLE)):
            is_met = "tree" in self._graph or not re.search(_A_TREE, text)
            return "" if is_met and not re.search(r"\b(?:degree|lea(?:f|ves)|root|parent|weight|exactly|least)", text) else text
        return self._without_differences(text, head, position, strings, numbers)

    def _without_orders(self, text: str, lists: list[Item]) -> str:
        if re.search(r"\bpermutations?\b", text) and not re.search(r"\b(?:not|if)\b", text):
            for item in lists:
                count = item.value.items or self._fit.layout.rows[item.row].times
                self._conditions += [f"{item} are distinct"] + [f"1 <= {item} <= {count}"] * (not self._is_bounded(item))
            return re.sub(r"\bpermutations?\b(?: of (?:length|size) \w)?|, i\.e\..*", " ", text)
        for words, sign in _ORDERS.items():
            if found := re.search(rf"(?:\b(?:sorted|given|listed) )?(?:in (?:the )?)?(?:order of )?\b(?:{words})(?: order)?(?: \(.*\))?", text):
                # The examples show whether equal neighbours are allowed.
                self._conditions += [f"{item} {sign} {item.name}_{{i+1}}" for item in lists]
                return text.replace(found[0], " ")
        return text

    def _without_differences(self, text: str, head: str, position: int, strings: list[Item], numbers: list[Item]) -> str:
        is_a_line = bool(self._own(position))
        found = re.search(_DIFFER, head)
        if not found or re.search(r"\b(?:not necess|may|can|might|number of|at least|at most|exactly|if)\b|not necess", head):
            return text
        single = [item for item in numbers if not item.depth]
        lists = [item for item in numbers if item.depth == 1]
        points = self._points()
        if len(lists) > 1 and len({item.row for item in lists}) == 1 and not lists[0].value.items:
            if is_a_line:
                said = [f"{lists[0]} != {lists[1]}"]
            else:
                named = [item for item in lists if _is_named(item, text)]
                said = [f"{named[0]} are distinct" if len(named) == 1 else f"({lists[0]}, {lists[1]}) are distinct"]
        elif lists:
            if not is_a_line and re.search(r"(?i)\ball\b", text) and not _is_named(lists[0], text) and self._has_more_lists(lists):
                return text  # It may be said of all the lists together.
            said = [f"{item} are distinct" for item in lists]
        elif len(strings) == 2 and not is_a_line:
            said = [f"{strings[0]} != {strings[1]}"]
        elif not is_a_line and len(points) > 1 and re.search(_PLACES, text):
            said = [f"{one} != {other}" for one, other in combinations(points, 2)]
        elif len(single) > 1 and (is_a_line or re.search(r"\b(?:numbers|integers|values)\b", text) or all(_is_named(one, text) for one in single)):
            said = [f"{one} != {other}" for one, other in combinations(single[:6], 2)]
        else:
            return text
        self._conditions += said
        return text.replace(found[0], " ") if is_a_line or re.search(r",? and (?!\w\b)(?!the )|, ", text[found.end() :]) else ""

    def _has_more_lists(self, lists: list[Item]) -> bool:
        return any(item.depth and item not in lists for item in self._items)

    def _points(self) -> list[str]:
        """Pairs up single values such as `x_1` and `y_1`, or `s_x` and `s_y`."""
        names = [item.name for item in self._items if not item.depth and not item.is_text]
        pairs = ((name, name.translate(str.maketrans("xr", "yc"))) for name in names)
        return [f"({one}, {other})" for one, other in pairs if one != other and other in names]

    def _with_aliases(self, text: str) -> str:
        for name, length in self._aliases.items():
            text = re.sub(rf"(?<![\w|']){name}(?![\w|'])", length, text)
        return text


def _is_named(item: Item, text: str) -> bool:
    name = re.escape(item.name)
    if item.name in ("a", "A") and not re.search(rf"\b{name}(?:_|$|[,|)]| (?:{ASIDE}|{COMPARATOR}|and|is|are|consists|contains)\s)", text):
        return False
    return re.search(rf"(?<![\w'-]){name}(?![A-Za-z\d']|-th)", re.sub(r"[{}]", "", text)) is not None


def _is_at_least(token: str, least: int) -> bool:
    return not token.startswith("-") and (not least or not token.startswith("0"))
