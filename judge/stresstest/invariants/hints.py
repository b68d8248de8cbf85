"""Lists the words that may state a property. They only add weight, and are looser than the cues for rules."""

from judge.statements.learning import cues

_NEIGHBOURS = r"[\[_]i ?[+-] ?1"

DISTINCT = rf"{cues.DISTINCT}|\bonce\b|repeat|twice|at most one|\bstrictly\b|different|한 번"
SORTED = rf"{cues.SORTED}|\border\b|monoton|{_NEIGHBOURS}|순서대로|순으로"
ADJACENT = rf"(?i)adjacent|consecutive|neighbo|{_NEIGHBOURS}|인접|연속|이웃"
SAME = r"(?i)\b(same|equal)\b|anagram|permutation|같습|동일|일치"
AMONG = r"(?i)\b(exists?|appears?|occurs?|present|one of|belongs?|(is|are|be) (in|from))\b|존재|등장|중 하나"
APART = r"(?i)\b(not (be |appear |present )?in|in both|in common|disjoint)\b|포함되지 않|겹치"
# These two match at the start, so that a lookahead for a symbol can follow.
SOME = r"^(?=.*(?i:at least|there (is|exists)|적어도|최소|이상 (존재|있|포함)|반드시))"
ONE = r"^(?=.*(?i:\bone\b|\bonce\b|하나|한 ?[개번]))"
FIRST = r"(?i)\b(starts?|begins?) (with|at)|\[0\]|로 시작"
LAST = r"(?i)\bends? (with|at)|로 끝"
PARITY = r"(?i)\b(even|odd)\b|짝수|홀수"
POWER = r"(?i)power|perfect|2 ?\^|제곱"
DIVIDES = r"(?i)divis|multiple of|배수|나누어"
BALANCED = r"(?i)balanced|matched|closed|올바른 괄호|짝이"
COMPARED = r"(?i)(less|greater|smaller|larger|earlier|later) than|보다"
ACYCLIC = rf"{cues.ACYCLIC}|cycle|\btree\b|트리"
