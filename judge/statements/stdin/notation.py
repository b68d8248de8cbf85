"""Writes a statement's mathematics in one plain notation, whether it came as TeX or as Unicode.

The notation is that of `1 <= a_i, b_{i,j} <= 2*10^5`, `|s|`, `x != y`, `a_1, ..., a_n` and `sum a_i`. Code is in
double quotes. A subscript without braces is one letter, or digits.
"""

import re
import unicodedata

SUBSCRIPT = r"_(?:\{(?:[^{}]|\{[^{}]{0,40}\}){0,40}\}|\d+|[A-Za-z])"
# The groups are the letters, and the subscript if there is one.
VARIABLE = rf"([A-Za-z]+)({SUBSCRIPT})?"
COMPARATOR = r"(?:<=|>=|!=|==|[<>=])"

_LONGEST_LINE = 5000
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₙₘₖ"
_SIGNS = str.maketrans(
    dict.fromkeys("≤≦⩽", "<=")
    | dict.fromkeys("≥≧⩾", ">=")
    | dict.fromkeys("×·⋅∗∙", "*")
    | dict.fromkeys("⋯⋮︙‥", "...")
    | dict.fromkeys("\u200b\u200c\u2060\u2061\u2062\ufeff", "")
    | dict.fromkeys("“”«»", '"')
    | {"≠": "!=", "−": "-", "⁄": "/", "∣": "|", "∑": " sum ", "Σ": " sum ", "‘": "'", "’": "'"}
    | {"⌊": "floor(", "⌋": ")", "⌈": "ceil(", "⌉": ")"}
)
_COMMANDS = {
    command: meaning
    for commands, meaning in {
        "le leq leqq leqslant": "<=",
        "ge geq geqq geqslant": ">=",
        "lt": "<",
        "gt": ">",
        "ne neq": "!=",
        "times cdot ast": "*",
        "div": "/",
        "dots ldots cdots vdots ddots dotsc dotsb": "...",
        "vert lvert rvert mid": "|",
        "in": " ∈ ",
        "sum Sigma": " sum",
        "lfloor": "floor(",
        "lceil": "ceil(",
        "rfloor rceil": ")",
        "lbrace": "{",
        "rbrace": "}",
        "ell": "l",
        "bmod": " % ",
        "quad qquad space enspace": " ",
        "left right big Big bigl bigr displaystyle textstyle limits rm it bf": "",
    }.items()
    for command in commands.split()
}
_CODE = r"""["'“«]?(?:`([^`]{1,200})`|\$*\\(?:texttt|mathtt)\{([^{}]{1,200})\}\$*)["'”»]?"""
_GROUP = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
_SPELLINGS = (
    (r"\$+|\\[()\[\]]|\*\*|\{\}", ""),
    (r"(?<=\d)(?:\{,\}| ?\\[,; ] ?)(?=\d{3}(?!\d))", ""),
    (r"(\\[lcv]?dots)(?=[A-Za-z]_)", r"\1 "),
    (r"\{ ?(\\sum|sum) ?\}|(?<![\w^}])\{([A-Za-z]_\w)\}(?=\^)", r"\1\2 "),
    (r"\\not ?=", "!="),
    (r"\\[hv]space\*?\{[^{}]*\}|\\[,;:! \\]|\\$|(?<=\S)~(?=\S)(?!\d)", " "),
    (r"\{\\(?:rm|it|bf) ?([^{}]*)\}", r"\1"),
    (rf"\\(?:text(?:rm|it|bf)?|math(?:rm|it|bf|sf|cal)|operatorname|mbox|rm|it|bf) ?{_GROUP}", r"\1"),
    (rf"\\[dt]?frac ?{_GROUP} ?{_GROUP}", r"((\1)/(\2))"),
    (r"\\([{}_%#&])", r"\1"),
)
_TIDYING = (
    (r"(?<=\w) ?_ (?=\{|\d|[A-Za-z](?![A-Za-z]))", "_"),
    (r"(?<=\w) ?\^ (?=\d)", "^"),
    (r"(?<=\w) (?=_[{\w])", ""),
    (rf"([_^]) ?{_GROUP}", lambda found: f"{found[1]}{{{found[2].replace(' ', '')}}}"),
    (r"_\{(\d+|[A-Za-z])\}", r"_\1"),
    (r"\^\{(-?\d+|[A-Za-z])\}", r"^\1"),
    (r"\^\{(st|nd|rd|th)\}", r"\1"),
    (rf"\^{_GROUP}", r"^(\1)"),
    (r"(?<![\w.^])\d{1,3}(?: \d{3}){1,6}(?![\d^])", lambda found: found[0].replace(" ", "")),
    (r"(?<![\w.,^])\d{1,3}(?:,\d{3}){0,6},000(?!\d)", lambda found: found[0].replace(",", "")),
    (r"(?<=\^)\((\d+)\)|(?<=\w) (?=\^)", r"\1"),
    (r"\.{2,}|\. \. \.|・{2,}|\*{3}", "..."),
    (rf" ?({COMPARATOR}) ?", r" \1 "),
    (r"\( ", "("),
    (r"(^|[(=<>,] ?|\b(?:from|between|to) )- (?=\d)", r"\1-"),
    (r" (?=[),])", ""),
)


def plain(line: str) -> str:
    """Converts one line. One that is too long to be a statement's is left as it is."""
    if len(line) > _LONGEST_LINE or line.lstrip().startswith("```"):
        return line.strip()
    pieces = re.split(_CODE, line)
    code = [first or second for first, second in zip(pieces[1::3], pieces[2::3], strict=True)]
    # Code is kept out of the conversion, with a character that no text has in its place.
    converted = _converted("\0".join(piece.replace("\0", "") for piece in pieces[::3])).split("\0")
    quoted = ["'\"'" if text == '"' else f'"{text.strip(chr(34)) or text}"' for text in code]
    return "".join(text + after for text, after in zip(converted, [*quoted, ""], strict=False))


def _converted(text: str) -> str:
    text = re.sub(f"[{_RAISED}]+", r"^{\g<0>}", re.sub(f"[{_LOWERED}]+", r"_{\g<0>}", text))
    text = unicodedata.normalize("NFKC", text.replace("︙", "...")).translate(_SIGNS)
    text = re.sub(r"(?<=\d)–|–(?=\d)|(?<=\b\w) ?– ?(?=\d)", "-", text)
    for pattern, spelling in _SPELLINGS:
        text = re.sub(pattern, spelling, text)
    text = re.sub(r"\\([A-Za-z]+)", lambda found: _COMMANDS.get(found[1], f" {found[1]}"), text)
    text = " ".join(text.split())
    for pattern, tidy in _TIDYING:
        text = re.sub(pattern, tidy, text)
    return " ".join(text.split())


def indexes_in(subscript: str) -> list[str]:
    """Splits `_{i,j}` into `i` and `j`."""
    inner = subscript[2:-1] if subscript.startswith("_{") else subscript[1:]
    return re.split(r",(?![^{]*\})", inner) if inner else []


def identifier(variable: str) -> str:
    """Returns the name in a program for a variable such as `x_{1,2}`."""
    return re.sub(r"\W+", "_", re.sub(r"[{}]", "", variable)).strip("_")
