"""Learns the form of some strings: a time, a date, a number, a word from a list, or a record of such fields."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from judge.bounds import alphabets, forms
from judge.statements.learning import cues, wording
from judge.statements.learning.wording import Measure, Sentence

_MOST_FIELDS = 12
_MOST_ALTERNATIVES = 6
_MOST_KEYWORDS = 6
_LONGEST_NUMBER = 9  # More digits are a string of digits, whose length matters and not its value.
_WIDE = 100
_LONGEST_WORD = 1000
_INTEGER = r"0|-?[1-9][0-9]{0,17}"
_SPEAKS_OF_A_FORM = r"(?i)형식|형태|꼴|구분|\bformat|\bform\b|separated"
_SPEAKS_OF_A_LIST = r"(?i)중 ?(하나|한)|또는|혹은|만 |이루어|구성|either|one of|\bor\b|^\W?\w+\W? ?: "


class Form(NamedTuple):
    alternatives: tuple[str, ...]
    is_guessed: bool  # Some field keeps to what the examples show, for want of a stated range.
    is_narrow: bool  # They show only small numbers there, or a line that was not read may have the range.


class Names(NamedTuple):
    """These are the strings of other parameters."""

    words: set[str]
    longest: int  # that they may be


class FormLearner:
    def __init__(
        self,
        seen: Sequence[str],
        sentences: Sequence[Sentence],
        unread: Sequence[Sentence],
        description: str,
        names: Names,
    ) -> None:
        """`sentences` are those of the constraints that may be about these strings. `unread` may be about any."""
        self._seen = seen
        self._unread = unread
        self._names = names
        self._sentences = sentences
        self._listed = "\n".join(sentence.stated for sentence in sentences)
        self._listing = [sentence for sentence in sentences if sentence.has(_SPEAKS_OF_A_LIST)]
        self._description = description
        self._is_guessed = self._is_narrow = False

    def form(self, *, is_in_a_list: bool, has_stated_letters: bool) -> Form | None:
        if not self._seen or not all(self._seen) or any(sign in text for text in self._seen for sign in "{|}"):
            return None
        records = [forms.split(text) for text in self._seen]
        has_a_time = all(re.search(f"{forms.CLOCK}|{forms.DATE}", text) for text in self._seen)
        if all(len(record) == 3 and record[0] == record[2] == "" for record in records):
            alternatives = self._single() if has_a_time or not has_stated_letters else []
        elif has_a_time or (is_in_a_list and re.search(_SPEAKS_OF_A_FORM, self._listed + self._description)):
            alternatives = self._records(records)
        else:
            alternatives = []
        unique = tuple(dict.fromkeys(alternatives))
        if not 0 < len(unique) <= _MOST_ALTERNATIVES or not all(forms.fits(text, unique) for text in self._seen):
            return None
        return Form(unique, self._is_guessed, self._is_narrow)

    def _single(self) -> list[str]:
        seen = list(self._seen)
        numbers = [text for text in seen if re.fullmatch(_INTEGER, text)]
        others = [text for text in seen if text not in numbers]
        if numbers and others and (keywords := self._keywords(others)):
            return [self._number(numbers), keywords]
        if not others:
            is_a_number = max(map(len, seen)) <= _LONGEST_NUMBER and self._range(list(map(int, seen)))
            return [self._number(seen)] if is_a_number else []
        field = self._time(seen) or self._keywords(seen)
        if not field and (name := self._name(seen)) and any(not text.isalnum() for text in seen):
            return [name, *(text for text in seen if text not in self._names.words)]
        return [field] if field else []

    def _records(self, records: list[list[str]]) -> list[str]:
        """Records with other separators have other forms, and so have those that start with another command."""
        if not all(3 <= len(record) <= 2 * _MOST_FIELDS + 1 for record in records):
            return []
        layouts = {tuple(record[::2]) for record in records}
        starts = [record[1] for record in records]
        seconds = [{record[-2] for record in records if record[1] == start} for start in set(starts)]
        has_commands = self._keywords(starts) is not None and (len(layouts) > 1 or {"1", "-1"} in seconds)
        if (len(layouts) > 1 and not has_commands) or any(len(gap) > 2 for layout in layouts for gap in layout):
            return []
        groups: dict[tuple[str, ...], list[list[str]]] = {}
        for record in records:
            groups.setdefault((record[1] if has_commands else "", *record[::2]), []).append(record)
        return [self._record(group, records, has_commands) for group in groups.values()]

    def _record(self, group: list[list[str]], everyone: list[list[str]], has_a_command: bool) -> str:
        pieces = list(group[0])
        for at in range(3 if has_a_command else 1, len(pieces), 2):
            own, shared = [record[at] for record in group], [record[at] for record in everyone if at < len(record)]
            if all(re.fullmatch(_INTEGER, text) for text in own):
                is_a_sign = has_a_command and set(own) == {"1", "-1"}
                pieces[at] = _choice(own) if is_a_sign else self._field(own)
            else:
                pieces[at] = self._field(own if self._keywords(own) and len(own) > 2 else shared)
        return "".join(pieces)

    def _field(self, seen: list[str]) -> str:
        if time := self._time(seen):
            return time
        width = len(seen[0])
        is_padded = any(text.startswith("0") for text in seen) or re.search(
            rf"{width} ?자리|길이가 {width}인", self._listed
        )
        if width > 1 and is_padded and all(text.isdigit() and len(text) == width for text in seen):
            return f"{{{'0' * width}..{'9' * width}}}"
        if all(re.fullmatch(_INTEGER, text) for text in seen):
            return self._number(seen)
        return self._name(seen) or self._keywords(seen) or self._word(seen)

    def _name(self, seen: list[str]) -> str | None:
        """A field that refers to another parameter must have room for any of its strings. A rule then fills it."""
        words = {text for text in seen if len(text) > 1 or text.isalnum()}
        if not words or not words <= self._names.words or wording.words_around(set(seen), self._listing):
            return None
        letters = set("".join(word for word in self._names.words if word.isalnum()))
        letters.update(*words, *(run for run in alphabets.RANGES.values() if letters.intersection(run)))
        return f"{{[{alphabets.written(letters)}]1..{self._names.longest}}}"

    def _time(self, seen: list[str]) -> str | None:
        if all(re.fullmatch(forms.CLOCK, text) and len(text) == len(seen[0]) for text in seen):
            return self._clock(seen)
        if not all(re.fullmatch(forms.DATE, text) for text in seen):
            return None
        years = [int(text[:4]) for text in seen]
        if len(set(seen)) == 1 and seen[0] in self._listed:
            return seen[0]
        named = [*years, *map(int, re.findall(r"(?<!\d)(?:19|20|21)\d\d(?!\d)", self._listed))]
        first, last = self._range(years) or (min(named), max(named))
        sign, longest = seen[0][4], max(text[8:] for text in seen)
        # Every month has 28 days. Where the examples go further, a month that they show has those days too.
        months = "{01..12}" if longest <= "28" else _choice(sorted(text[5:7] for text in seen if text[8:] == longest))
        if longest > "28" and not all(text[5:7] in months for text in seen):
            return _choice(seen)
        return f"{{{first}..{last}}}{sign}{months}{sign}{{01..{max(longest, '28')}}}"

    def _clock(self, seen: list[str]) -> str:
        seconds = ":00" * (len(seen[0]) > 5)
        stated = []
        for sentence in self._sentences:
            clocks = [text for text in re.findall(forms.CLOCK, sentence.stated) if len(text) == len(seen[0])]
            if len(clocks) > 1 and min(clocks) <= min(seen) and max(seen) <= max(clocks):
                stated.append((min(clocks), max(clocks)))
        low = max((low for low, _ in stated), default=f"00:00{seconds}")
        high = min((high for _, high in stated), default=max(f"23:59{seconds.replace('00', '59')}", *seen))
        return f"{{{low}..{high}}}"

    def _range(self, numbers: list[int]) -> tuple[int, int] | None:
        return wording.range_around(numbers, Measure.VALUE, self._sentences)

    def _number(self, seen: list[str]) -> str:
        numbers = list(map(int, seen))
        # A field may share the range of one in another parameter, as a query does with what it asks about.
        if not (ends := self._range(numbers) or wording.range_around(numbers, Measure.VALUE, self._unread)):
            self._is_guessed = True
            self._is_narrow |= max(numbers) < _WIDE or any(sentence.has(cues.MOST) for sentence in self._unread)
        low, high = ends or (min(numbers), max(numbers))
        return f"{{{low}..{high}}}"

    def _keywords(self, seen: list[str]) -> str | None:
        words = set(seen)
        if listed := wording.words_around(words, self._listing):
            return _choice([word for word in listed if not set(word) & set("{|}")])
        if len(words) > _MOST_KEYWORDS or len(words) == len(seen):
            return None
        # A description tells of its example, names and all, so it vouches only for what is too short to be a name.
        text = self._listed + self._description * all(len(word) == 1 for word in words)
        return _choice(seen) if all(wording.has_word(text, word) for word in words) else None

    def _word(self, seen: list[str]) -> str:
        letters, lengths = set("".join(seen)), list(map(len, seen))
        is_any_letter = re.search(r"알파벳|A ?(~|-|부터) ?Z", self._listed)
        if max(lengths) == 1 and not is_any_letter and not wording.letters_around(letters, self._sentences):
            return _choice(sorted(letters))
        letters.update(*(run for run in alphabets.RANGES.values() if letters.intersection(run)))
        unread = [sentence for sentence in self._sentences if sentence in self._unread]
        ends = wording.range_around(lengths, Measure.LETTERS, unread) if max(lengths) > 1 else None
        shortest, longest = ends if ends and ends[1] <= _LONGEST_WORD else (min(lengths), max(lengths))
        return f"{{[{alphabets.written(letters)}]{max(shortest, 1)}..{longest}}}"


def _choice(words: Sequence[str]) -> str:
    unique = list(dict.fromkeys(words))
    return unique[0] if len(unique) == 1 else f"{{{'|'.join(unique)}}}"
