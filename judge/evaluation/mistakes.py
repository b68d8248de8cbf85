"""Explains samples that fail for how they were saved, and not for what the model wrote."""

import re
from collections import Counter

from judge.evaluation.formats.base import Sample
from judge.model import units

FENCED = "it is in a Markdown fence, so take the code out of that"
ONLY_A_BODY = "it is only a function's body, so put it under `completion` in place of `solution`"
_PLACE = r"^failed: (\S+:\d+: )?"


def likely_in(sample: Sample) -> str:
    """Returns a cause to give if the sample does not compile, or crashes."""
    if "```" in sample.code and re.search(r"(?m)^\s*```", sample.code):
        return FENCED
    is_a_body = sample.is_whole and re.match(r"(\s*\n)?[ \t]+[^\s#]|return\b", sample.code)
    return ONLY_A_BODY if is_a_body and not re.search(r"(?m)^(def|class|import|from) |[{;]\s*$", sample.code) else ""


def notes(errors: Counter[str], causes: Counter[str], samples: int) -> list[str]:
    """`errors` counts the results of the samples that are CE or RE, and `causes` what is likely behind them."""
    if not causes and 2 * errors.total() <= samples:
        return []
    kinds: Counter[str] = Counter()
    for result, number in errors.items():
        kinds[re.sub(_PLACE, "", result.partition("\n")[0])] += number
    ((commonest, number),) = kinds.most_common(1)
    return [
        f"The commonest error, in {units.count(number, 'sample')}: {commonest}",
        *(f"The likely cause, in {units.count(times, 'sample')}: {cause}" for cause, times in causes.most_common()),
    ]
