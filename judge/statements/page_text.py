"""Converts a saved page to the Markdown that someone might have pasted, with formulas as TeX."""

import re
from typing import TYPE_CHECKING, NamedTuple

from judge.statements import statement_text

if TYPE_CHECKING:
    from bs4 import BeautifulSoup, Tag

_BLOCKS = ["p", "div", "section", "li", "tr", "table", "center", "h1", "h2", "h3", "h4", "h5", "h6"]
_TYPESET = ("katex", "MathJax", "MathJax_Display", "MathJax_CHTML", "MathJax_SVG", "MathJax_SVG_Display")
# What goes before each child of a MathML element, and after the last.
_MATHML = {"msub": ("", "_{", "}"), "msup": ("", "^{", "}"), "mfrac": ("\\frac{", "}{", "}")}
_MARK = re.compile("\ue000(\\d{1,9})\ue001")  # It carries an element's line through the conversion.


class PageText(NamedTuple):
    text: str
    source_lines: list[int]  # for each of its lines, the line of the page on which that part begins


def of(html: str) -> PageText:
    page = statement_text.parse_html(html)
    _restore_formulas(page)
    for unseen in page.find_all(["script", "style", "button", "head"]):
        unseen.extract()
    for inline in page.find_all(["sub", "sup"]):
        _surround(inline, "_{" if inline.name == "sub" else "^{", "}")
    blocks = [(block, _fenced(block)) for block in page.find_all("pre") if not block.find_parent("pre")]
    for block, _ in blocks:
        block.clear()
    for text in page.find_all(string=True):
        if text.get_text():  # A comment has none, and must not become text.
            text.replace_with(re.sub(r"\s+", " ", text))
    for block, fenced in blocks:
        block.replace_with(fenced)
    for tag in page.find_all(True):
        if tag.name in _BLOCKS:
            _surround(tag, f"\n{_mark(tag)}", "\n")
        elif tag.name in ("th", "td", "br"):
            tag.append("\n" if tag.name == "br" else "\t")
        elif tag.name in ("code", "tt") or _has_class(tag, "tex-font-style-tt"):
            _surround(tag, "`", "`")
        elif _has_class(tag, "tex-formula"):  # Old pages of Codeforces have pictures of their harder formulas.
            tag.append("[formula]")
    lines, source_lines = [], [1]
    for line in re.split(r"\r\n|\r|\n", page.get_text()):
        marked = _MARK.search(line)
        source_lines.append(int(marked[1]) if marked else source_lines[-1])
        lines.append(_MARK.sub("", line))
    return PageText("\n".join(lines), source_lines[1:])


def _mark(tag: "Tag") -> str:
    return f"\ue000{tag.sourceline or 1}\ue001"


def _has_class(tag: "Tag", *names: str) -> bool:
    return any(name in names for name in tag.get_attribute_list("class"))


def _surround(tag: "Tag", before: str, after: str) -> None:
    tag.insert(0, before)
    tag.append(after)


def _restore_formulas(page: "BeautifulSoup") -> None:
    """A page that was saved after KaTeX or MathJax ran has each formula several times. One has its TeX or MathML."""
    sources = page.find_all("script", type=re.compile("^math/tex"))
    for source in sources:
        source.replace_with(f"${source.string or ''}$")
    for tag in page.find_all(True):
        if _has_class(tag, "MathJax_Preview") or (sources and _has_class(tag, *_TYPESET[1:])):
            tag.extract()
        elif tag.name == "mjx-container" or _has_class(tag, *_TYPESET):
            tex, math = tag.find("annotation"), tag.find("math")
            if tex or math:
                tag.clear()
                tag.append(f"${tex.get_text()}$" if tex else math or "")
    for tag in page.find_all(list(_MATHML)):
        *before, after = _MATHML[tag.name]
        for child, text in zip(tag.find_all(True, recursive=False), before, strict=False):
            child.insert(0, text)
        tag.append(after)


def _fenced(block: "Tag") -> str:
    for line_break in block.find_all("br"):
        line_break.replace_with("\n")
    for row in block.find_all(["div", "li"]):  # Codeforces has an element for each line.
        if not row.get_text().endswith("\n"):
            row.append("\n")
    content = block.get_text().replace("\r\n", "\n").removeprefix("\n").rstrip("\n")
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", content)), default=0))
    return f"\n{_mark(block)}{fence}\n{content}\n{fence}\n" if content else f"\n{fence}\n{fence}\n"
