"""The frame of a self-contained HTML page."""

import base64
import hashlib
import html
from collections.abc import Iterable, Sequence
from pathlib import Path

from judge.report import text


def escaped(words: str) -> str:
    return html.escape(text.inert(words))


def table(header: Sequence[str], rows: Iterable[Sequence[object]], left: int = 1) -> str:
    def cells(tag: str, row: Sequence[object]) -> str:
        kinds = ("words" if column < left else "figure" for column in range(len(row)))
        return "".join(
            f'<{tag} class="{kind}">{escaped(str(cell))}</{tag}>' for kind, cell in zip(kinds, row, strict=True)
        )

    body = "".join(f"<tr>{cells('td', row)}</tr>" for row in rows)
    return f"<table><thead><tr>{cells('th', header)}</tr></thead><tbody>{body}</tbody></table>"


def bullets(title: str, items: Iterable[str]) -> str:
    listed = "".join(f"<li>{escaped(item)}</li>" for item in items)
    return f"<h2>{title}</h2><ul>{listed}</ul>" if listed else ""


def page(title: str, body: str, script: str = "") -> str:
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-{digest}'"
    return (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        f'<meta name="viewport" content="width=device-width, initial-scale=1"><title>{title}</title>'
        f"<style>{asset('page.css')}</style></head>\n<body><h1>{title}</h1>\n{body}\n"
        f"{f'<script>{script}</script>' if script else ''}</body></html>\n"
    )


def asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")
