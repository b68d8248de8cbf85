"""Reads what the prose says of strings: which values are strings, and their letters, lengths and counts."""

import re
import string

from judge.bounds import alphabets
from judge.statements.stdin import samples
from judge.statements.stdin.formats import INT, TEXT, WORD
from judge.statements.stdin.prose import letters, limits, remarks
from judge.statements.stdin.prose.limits import Limit
from judge.statements.stdin.prose.phrases import CHARACTERS, quoted_in, without_quoted
from judge.statements.stdin.prose.reading import Item, Reading, Subjects

MOST_DIGITS = 100  # of a number that is still declared as one
_HUGE = r"10\^\(?(10\^\d|(?!100\b)\d{3,7})\)?(?![\d^])"
_MAY_LEAD_WITH_ZEROS = r"(?i)\b(?:may|can|possibly|might)\b[^,]{0,30}leading zero"
_IS_A_NUMBER = r"leading zero|\b(?:integer|number)\b(?! of)"
_SAYS_MORE_THAN_A_COUNT = (
    r"\b(?:not?|if|or|each (?:row|line|column)|ways?|solution|answer|pair|such|only|first line|consist\w*)\b"
)
_EACH_LETTER_ONCE = (
    r"(?i)(?:it is guaranteed that )?(?:each|every)(?: of the)?(?: lowercase| uppercase| Latin| English)* "
    r"(?:letter|character|digit)s?(?: of the(?: Latin| English)? alphabet)? +(?:appears|occurs)"
    r"(?: (?:in|on) (?:the )?\w+)? exactly once(?: (?:in|on) (?:the )?\w+)?"
)
_FEW_LETTERS = 3


def settle_kinds(reading: Reading) -> None:
    """A number is a string of digits if it is too long for arithmetic, or is not written as the judge would."""
    huge = [aside for aside in reading.asides if re.search(_HUGE, aside)]
    for position, item in enumerate(reading.items):
        if _reads_as_digits(reading, item, next(filter(item.is_named_in, huge), "")):
            reading.items[position] = item._replace(is_text=True)
        elif not item.is_text and all(re.fullmatch(r"-?\d+", text) for text in item.seen):
            reading.declare(item, kind=INT)  # So `|k|` is taken for no length.
    texts = [item for item in reading.items if item.is_text]
    reading.asides = [one for one in reading.asides if one not in huge or not any(i.is_named_in(one) for i in texts)]


def _reads_as_digits(reading: Reading, item: Item, huge: str) -> bool:
    """`huge` is its bound, if that is a large power of ten."""
    if not all(text.isdecimal() for text in item.seen) or (item.is_text and reading.values[item.name].kind):
        return False
    texts = [sentence.text for sentence in reading.sentences_on(item)]
    lengths = [limit for text in texts for limit in limits.limits_in(text) if limit.is_of_a_length]
    is_long = any(not limit.is_at_most(MOST_DIGITS) for limit in lengths) or (bool(lengths) and item.is_text)
    is_binary = any(re.search(r"\bbinary\b", text) for text in texts)
    if power := re.search(_HUGE, huge):
        reading.conditions.append(f"1 <= |{item}| <= {power[1]}")
        if not re.fullmatch(rf"[01] <= [\w, ]+ <=? {_HUGE}", huge):
            reading.unread.append(huge)
    elif reading.is_bounded(item) or not (is_long or is_binary):
        return False
    reading.declare(item, kind=WORD, alphabet="01" if is_binary else string.digits)
    _forbid_leading_zeros(reading, item, may_be_zero=huge.startswith("0"))
    return True


def _forbid_leading_zeros(reading: Reading, item: Item, *, may_be_zero: bool = False) -> None:
    if not any(re.search(_MAY_LEAD_WITH_ZEROS, sentence.text) for sentence in reading.sentences_on(item)):
        reading.conditions.append(f"{item} has no leading zeros")
        if "0" not in item.seen and not may_be_zero:
            reading.conditions.append(f'{item} != "0"')


def read_letters(reading: Reading) -> None:
    strings = [item for item in reading.items if item.is_text]
    said = [" ".join(" ".join((one.text, *one.asides)) for one in reading.sentences_on(item)) for item in strings]
    told = [line for line in reading.story.splitlines() if re.search(rf"{CHARACTERS}|binary", line)]
    for item, about in zip(strings, said, strict=True):
        value = reading.values[item.name]
        if value.alphabet:
            continue
        if form := next(letters.forms_in(about, reading.story, item.seen), None):
            reading.declare(item, form=(form.text,))
            reading.conditions.append(f"|{item}| <= {form.longest}")
            reading.asides = [aside for aside in reading.asides if not re.search(r"(?i)\b(hh|mm|ss)\b", aside)]
            continue
        texts = [about, *(f"{about} {line}" for line in told), " ".join([about, *told]), *said]
        alphabet = next(filter(None, (letters.alphabet_in(text, item.seen) for text in texts)), "")
        reading.declare(item, alphabet=alphabet)
        is_unpadded = not any(re.match(r"0\d", text) for text in item.seen)
        if alphabet.isdecimal() and "0" in alphabet and is_unpadded and re.search(_IS_A_NUMBER, about):
            _forbid_leading_zeros(reading, item)
        is_a_plain_word = value.kind == WORD and all(text.isalnum() for text in item.seen)
        if value.kind == TEXT or not (alphabet or is_a_plain_word):
            reading.unread.append(reading.sentences[item.sentence].quoted)  # It probably has a syntax.
        if all(len(text) == 1 for text in item.seen) and not re.search(rf"string|word|\|{item.name}|length", about):
            reading.conditions.append(f"|{item}| = 1")


def read_length(reading: Reading, limit: Limit, strings: list[Item]) -> bool:
    """Records a limit on the length of these strings, and tells whether it is one."""
    if limit.low != limit.high:
        reading.conditions += [limit.on(f"|{item}|") for item in strings]
        return True
    if re.fullmatch(r"[A-Za-z]", limit.low) and limit.low not in reading.values:
        alias = reading.aliases.setdefault(limit.low, f"|{strings[0]}|")
        reading.conditions += [f"|{item}| = {alias}" for item in strings if f"|{item}|" != alias]
        return True
    if limit.low.startswith("|") or any(one.is_text and limit.low in (one.name, str(one)) for one in reading.items):
        return True  # It only names the string, as in "the length of s".
    is_a_number = limit.low.isdecimal()
    fitting = [item for item in strings if not is_a_number or {str(len(text)) for text in item.seen} == {limit.low}]
    reading.conditions += [limit.on(f"|{item}|") for item in fitting]
    return bool(fitting)


def link_lengths(reading: Reading) -> None:
    """Prose often leaves it unsaid that a string has one character for each of the things that were counted."""
    said = " ".join(reading.all_conditions)
    counts = [item.name for item in reading.items if not item.depth and not item.is_text]
    for item in reading.items:
        if item.is_text and not re.search(rf"\|{item.name}(?:_\S+)?\|", said):
            seen = [(test, text) for test in reading.fit.tests for text in samples.tokens_in(test[item.name])]
            equal = (name for name in counts if all(test[name] == str(len(text)) for test, text in seen))
            reading.conditions += [f"|{item}| = {name}" for name in (*equal, *_widths_told(reading, item))]


def _widths_told(reading: Reading, item: Item) -> list[str]:
    """Finds the width of a grid in "a 3 × 3 board", if the examples have that many lines of that many characters."""
    lines, widths = reading.fit.layout.rows[item.row].times, {str(len(text)) for text in item.seen}
    whole = " ".join([reading.story, *(sentence.text for sentence in reading.sentences)])
    sizes = re.findall(r"(?<![\w^])(\d{1,3}) ?(?:[*x]|by) ?(\d{1,3})(?![\w^])", whole)
    return [width for height, width in dict.fromkeys(sizes) if height == lines and widths == {width}]


def without_counts(reading: Reading, text: str, about: Subjects) -> str:
    """Reads "at least one" and "exactly one" of a character."""
    strings = about.strings
    said = re.search(r"\b(at least|exactly) (?:one|once|1)\b(?! and at most)", text)
    if not said or len(strings) != 1 or re.search(_SAYS_MORE_THAN_A_COUNT, without_quoted(text)):
        return text
    (item,) = strings
    alphabet = reading.values[item.name].alphabet
    spans = [alphabets.expanded("-".join(filter(None, ends))) for ends in re.findall(letters.SPAN, text)]
    is_of_all = alphabet and not item.depth and all(set(span) == set(alphabet) for span in spans)
    if is_of_all and re.fullmatch(_EACH_LETTER_ONCE, re.sub(letters.SPAN, "", text)):
        reading.conditions += [f"|{item}| = {len(alphabet)}", f"{item}_i are distinct"]
        return ""
    rest = text.replace(said[0], " ")
    if (
        spans
        or remarks.adds_a_condition(rest)
        or re.search(r"\bbetween\b|(?<!each of )\b\d+\b|\.\.\.", without_quoted(rest))
    ):
        return text
    # Where each character stands for something, "at least one" of any such thing is met by one of each character.
    wanted = quoted_in(text) or (list(alphabet) if len(alphabet) <= _FEW_LETTERS and said[1] == "at least" else [])
    if not wanted or max(map(len, wanted)) > 1 or re.search(r"\b(?:starts?|ends?|begins?)\b", text):
        return text
    reading.conditions += [f'{item.name} contains {said[1]} one "{letter}"' for letter in wanted]
    return rest if about.are_new else ""


def without_lengths_compared(reading: Reading, text: str, strings: list[Item]) -> str:
    if strings and (found := re.search(r"\blength\b.*\b(is (?:even|odd))\b", text)):
        reading.conditions += [f"|{item}| {found[1]}" for item in strings]
        text = text.replace(found[1], " ")
    every = [item for item in reading.items if item.is_text]
    found = re.search(r"(?i)\b(?:same|equal) lengths?\b|\blengths? .{0,30}\b(?:equal|the same)\b", text)
    if found and len(every) == 2:
        reading.conditions.append(f"|{every[0]}| = |{every[1]}|")
        return text.replace(found[0], " ")
    return text
