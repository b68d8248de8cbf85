"""Reads which characters, or which words, a string may have."""

import re
import string
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.bounds import alphabets, forms
from judge.statements.stdin.prose.phrases import quoted_in

_END = r"""["']?([A-Za-z\d])["']?"""
SPAN = (
    rf"""(?:(?<=letters )|(?<=letter )|(?<=digits )|(?<=digit )|(?<=a number ))"""
    rf"""(?:from|between) {_END} (?:to|and) {_END}(?!\w)"""
    rf"""|(?:(?:from|between) )?["'](\w)["'] ?(?:-|—|\.\.\.|to) ?["'](\w)["']|\((\w) ?[-—] ?(\w)\)"""
)
CODES = (
    r"(?:(?:ASCII|ascii)(?:[- ](?:codes?|values?|characters|symbols))?|(?<=with )codes?|(?<=whose )codes?)\b"
    r"[a-z_ (]{0,70}?(?:from |between |range \[?)(\d\d) ?"
    r"(?:\([^()]{1,30}\) )?(?:to|and|through|[-—,]|\.\.\.) ?(\d{2,3})\b"
)
# In "a capital letter X" or "the digit zero", the class only describes one character.
_ONE_OF_A_CLASS = (
    r"\b(?:(?:uppercase|capital|lowercase|small) (?:English |Latin )?letter|digit) "
    r"""(?:(?=["']\w["'](?! ?(?:-|—|\.\.\.|to)))|(?=(?:[A-Z\d]|zero|one)(?:[,)]| or\b| and\b|$)))"""
)
_BARE = r"(?<![\w'\"])[A-Z\d](?:(?:,|,? or|,? and|, or) [A-Z\d]\b(?![_']))+"
_CLASSES = {
    r"\b(?:lowercase|small)\b(?! (?:English |Latin )?letter [a-z\"']\W)": string.ascii_lowercase,
    r"\b(?:uppercase|capital|large|big)\b(?=.{0,40}\b(?:letter|character|alphabet))": string.ascii_uppercase,
    r"\bdigits?\b|\bdecimal\b": string.digits,
    r"\balphanumeric": string.ascii_letters + string.digits,
}
_SIGNS = {
    r"\bbinary\b|\bzeros (?:and|or) ones\b|\bones (?:and|or) zeros\b|\b0'?s? (?:and|or) (?:a )?1'?s?\b": "01",
    r"\bparenthes[ei]s\b|\bbracket sequence|\bround brackets": "()",
    r"\bquestion marks?\b": "?",
    r"\b(?:dots?|periods?|full stops?)\b": ".",
    r"\bunderscores?\b": "_",
    r"\basterisks?\b": "*",
}
_ANY_LETTER = r"\b(?:Latin|English) (?:letter|alphabet|character)"
_MOST_WORDS = 40


class Form(NamedTuple):
    text: str  # as the bound `form` writes it
    longest: int


def alphabet_in(text: str, seen: Sequence[str]) -> str:
    """Returns the narrowest alphabet that the text may mean and the examples allow, or nothing.

    In "uppercase letters L and R" the class only describes the two, and in "letters and dots" it does not.
    """
    shown = set("".join(seen))
    spans = "".join(alphabets.expanded("-".join(filter(None, ends))) for ends in re.findall(SPAN, text))
    if codes := re.search(CODES, text):
        spans += "".join(map(chr, range(max(int(codes[1]), ord("!")), min(int(codes[2]), ord("~")) + 1)))
    rest = re.sub(SPAN, " ", text)
    quoted = quoted_in(rest)
    signs = "".join(letters for pattern, letters in _SIGNS.items() if re.search(pattern, rest))
    named = set(spans + signs + "".join(word for word in quoted if len(word) == 1))
    bare = set(re.findall(r"\b[A-Z\d]\b", " ".join(re.findall(_BARE, rest))))
    rest = re.sub(_ONE_OF_A_CLASS, "", rest)
    classes = [letters for pattern, letters in _CLASSES.items() if re.search(pattern, rest, re.IGNORECASE)]
    if re.search(_ANY_LETTER, rest, re.IGNORECASE) and not any(letters.isalpha() for letters in classes):
        classes += [run for run in (string.ascii_lowercase, string.ascii_uppercase) if shown.intersection(run)]
    runs = [
        set(word)
        for word in quoted
        if len(word) == len(set(word)) > 1 and re.search(f'(?:ers|ols) "{re.escape(word)}', rest)
    ]
    for own in (named, named | bare, named.union(*runs)):
        letters = own.union(*(run for run in classes if len(own.intersection(run)) < 2))
        if letters and shown <= letters:
            return "".join(sorted(letters))
    letters = named.union(*classes)
    return "".join(sorted(letters)) if shown <= letters else ""


def forms_in(text: str, story: str, seen: Sequence[str]) -> Iterator[Form]:
    """Yields the forms that the prose may mean, if the examples have them: a time, a square, or one of some words."""
    found = []
    if re.search(r"(?i)\bhh:mm", text) and re.search(r"\b(?:23|24)\b", f"{text} {story}"):
        found += [Form("{00:00..23:59}", 5), Form("{00:00:00..23:59:59}", 8)]
    if re.search(r"""\ba["']? ?(?:to|-|—) ?["']?h\b|chess""", f"{text} {story}"):
        found.append(Form("{[a-h]1..1}{1..8}", 2))
    for where in (text, story) if not re.search(r"letters|characters|symbols|length|\|", text) else (text,):
        words = dict.fromkeys(quoted_in(where))
        kept = [word for word in words if re.fullmatch(r"[\w+-]+(?: \w+)?", word)]
        # A story quotes much else, so all of its words must be like those of the examples.
        is_alike = where is text or all(word.islower() == seen[0].islower() and word.isalpha() for word in words)
        if 1 < len(kept) <= _MOST_WORDS and is_alike and max(map(len, seen)) > 1:
            found.append(Form(f"{{{'|'.join(kept)}}}", max(map(len, kept))))
    return (form for form in found if all(forms.fits(word, (form.text,)) for word in seen))
