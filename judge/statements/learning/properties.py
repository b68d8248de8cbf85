"""Finds the rules that hold in every example, and that a sentence hints at.

Keeping a rule that the statement does not demand only narrows the search, so where a hint is vague, all are kept.
"""

import re
from collections.abc import Callable, Iterable, Sequence

from judge.bounds.rules import Rule
from judge.statements.learning import cues
from judge.statements.learning.evidence import Evidence, Names
from judge.statements.learning.finders import graphs, grids, numbers, order, references, repetition, strings
from judge.statements.learning.wording import Sentence

_FINDERS: dict[str, Callable[[Evidence, Sentence, Names], Iterable[Rule]]] = {
    cues.DISTINCT: repetition.distinct,
    cues.UNEQUAL: repetition.unequal,
    cues.SORTED: order.sorted_lists,
    cues.COMPARED: order.compared,
    cues.INTERVAL: order.interval,
    cues.ONCE: repetition.once,
    cues.CONNECTED: graphs.connected,
    cues.ACYCLIC: graphs.acyclic,
    cues.TOTAL: numbers.total,
    cues.MULTIPLE: numbers.multiple,
    cues.POWER_OF_TWO: grids.power_of_two,
    cues.PERMUTATION: repetition.permutation,
    cues.AS_MANY: repetition.as_many,
    cues.NESTED: strings.nested,
    cues.SPACES: strings.words,
    cues.LEADING_ZERO: strings.leading_zero,
    cues.CONTAINS: strings.contains,
    cues.MATRIX: grids.matrix,
    cues.CORNER: grids.corner,
    cues.EXCLUDED: repetition.excluded,
    cues.REFERS: references.refers,
    cues.RUN_TOTAL: numbers.run_total,
    cues.TRAIL: graphs.trail,
    cues.SOME: numbers.some,
    cues.APART: repetition.apart,
    cues.FIRST: numbers.first,
    cues.PATH: graphs.path,
    cues.ROTATED: order.rotated,
    cues.MOUNTAIN: order.mountain,
    cues.PARENTS: graphs.parents,
    cues.DISJOINT: order.disjoint,
    cues.REPEATS: repetition.repeats,
    cues.PIECES: strings.pieces,
    cues.DECIMALS: numbers.decimals,
    cues.ONE_LENGTH: strings.one_length,
    cues.ANAGRAMS: strings.anagrams,
}


class Properties(Evidence):
    def keep_for(self, sentence: Sentence, only: Iterable[str] | None = None) -> set[str]:
        """Keeps the rules that a sentence hints at, and returns the cues that led to one."""
        answered: set[str] = set()
        if sentence.has(r"(?i)^the (final )?answer"):
            return answered
        for cue in filter(sentence.has, only or _FINDERS):
            names_a_list = any(self.parameters[name].is_sized for name in sentence.named)
            is_specific = names_a_list or bool(sentence.subjects)
            scopes = (
                [sentence.topic] if is_specific and cue != cues.CONNECTED else [sentence.topic, tuple(self.parameters)]
            )
            if any(self.keep(_FINDERS[cue](self, sentence, names)) for names in scopes):
                answered.add(cue)
        return answered

    def keep_evident(self, statement: str, *, has_doubts: bool) -> None:
        """Keeps what the examples would hardly show by chance."""
        names = tuple(self.parameters)
        if re.search(cues.LANDMARK, statement):
            maps = [
                name for name in names if self.parameters[name].width not in (None, (1, 1)) and self.letters_of(name)
            ]
            self.keep(repetition.once(self, Sentence(statement, "", (), ()), maps))
        for row in self.rows(names):
            self.keep(order.in_order(self, list(filter(self.is_a_time, row))[:2], may_be_equal=False))
        self.keep(order.dates(self))
        self.keep(grids.triangles(self))
        self.keep(graphs.loopless(self, statement))
        if has_doubts:
            self.keep(references.named_items(self))
            self.keep(references.turns(self))

    def keep_in_doubt(self, sentences: Sequence[Sentence], statement: str) -> None:
        """Keeps more of what the examples share, for the parameters that these open sentences may restrict."""
        names = [name for name in self.parameters if any(name in one.named or not one.named for one in sentences)]
        self.keep(graphs.rooted(self, statement, names))
        self.keep(strings.like_the_examples(self, names, sentences, statement))
