"""Gives strings their letters, lengths and syntax."""

from typing import Any

from judge.bounds import rules, syntax
from judge.bounds.rules import Place
from judge.generation.from_bounds import like_samples
from judge.generation.from_bounds.mending.draft import Draft


def contains(draft: Draft, place: Place, part: Any) -> None:
    (wanted,) = draft.get(part)

    def with_it(whole: Any) -> Any:
        at = draft.rng.randrange(len(whole))
        new = whole[:at] + (wanted if isinstance(whole, str) else [wanted]) + whole[at + 1 :]
        return whole if wanted in whole else new

    draft.change(place, with_it)


def nested(draft: Draft, place: Place) -> None:
    openers = {closer: opener for opener, closer in rules.BRACKETS.items()}

    def matched(text: str) -> str:
        letters: list[str] = []
        waiting: list[str] = []
        for letter in text:
            if len(letters) + len(waiting) >= len(text) - (letter in rules.BRACKETS or letter in openers):
                break
            if letter in openers and waiting:
                letters.append(waiting.pop())
                continue
            letters.append(openers.get(letter, letter))
            if letters[-1] in rules.BRACKETS:
                waiting.append(rules.BRACKETS[letters[-1]])
        return "".join(letters + waiting[::-1])

    draft.change(place, matched)


def words(draft: Draft, place: Place) -> None:
    draft.change(place, lambda text: " ".join(text.split()))


def no_leading_zero(draft: Draft, place: Place) -> None:
    draft.change(place, _without_leading_zero)


def no_trailing_zero(draft: Draft, place: Place) -> None:
    draft.change(place, lambda whole: _without_leading_zero(whole[::-1])[::-1])


def like(draft: Draft, place: Place, *samples: str) -> None:
    allows = syntax.of(samples).allows
    draft.change(place, lambda text: text if allows(text) else like_samples.build(samples, len(text), draft.rng))


def same_length(draft: Draft, *places: Place) -> None:
    length = len(draft.rng.choice(draft.get(draft.rng.choice(places))))
    for place in places:
        draft.change(place, lambda whole: (whole * (length // len(whole) + 1))[:length])


def anagrams(draft: Draft, place: Place) -> None:
    letters = list(draft.rng.choice(draft.get(place)))

    def next_one(_: str) -> str:
        for _swap in range(draft.rng.choice([1, 1, 2, len(letters)])):
            one, other = draft.rng.randrange(len(letters)), draft.rng.randrange(len(letters))
            letters[one], letters[other] = letters[other], letters[one]
        return "".join(letters)

    draft.change(place, next_one)


def pieces(draft: Draft, place: Place, *pieces: str) -> None:
    def joined(text: str) -> str:
        chosen, room = [], len(text)
        while fitting := [piece for piece in pieces if 0 < len(piece) <= room]:
            chosen.append(draft.rng.choice(fitting))
            room -= len(chosen[-1])
        return "".join(chosen)

    draft.change(place, joined)


def _without_leading_zero(whole: Any) -> Any:
    if len(whole) < 2 or whole[0] not in (0, "0"):
        return whole
    return "1" + whole[1:] if isinstance(whole, str) else [1, *whole[1:]]
