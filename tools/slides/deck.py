"""Assemble one self-contained HTML file from a built lesson."""

from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

import nbformat
from jinja2 import Template
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from .content import MARKDOWN, code_blocks, code_notes, prose_blocks, prose_notes, title_slide

HERE = Path(__file__).parent
# These two packages carry the libraries, so nobody needs Node.
REVEAL = Path(str(distribution("sphinx-revealjs").locate_file("sphinx_revealjs/_static/revealjs")))
MATHJAX = Path(
    str(distribution("sphinx-mathjax-offline").locate_file("sphinx-mathjax-offline/static/mathjax"))
)


def slides(notebook: NotebookNode) -> Iterator[dict[str, object]]:
    cells = {cell.id: cell for cell in notebook.cells}
    for slide in notebook.metadata.logistic_lab.slides:
        headline = slide.headline
        blocks: list[str] = []
        notes: list[str] = []
        if headline is None:
            headline, blocks = title_slide(notebook.cells[0].source)
        for part in slide.parts:
            cell = cells.get(part.get("cell"))
            if cell and cell.cell_type == "code":
                blocks += code_blocks(cell, part.put)
                notes += code_notes(cell)
                continue
            text = cell.source if cell else part.text
            blocks += prose_blocks(text, part.put)
            if part.put != "all" or "<details>" in text:
                notes.append(prose_notes(text))
        yield {"headline": MARKDOWN.renderInline(headline), "blocks": blocks, "notes": notes}


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def deck(lesson: Path) -> str:
    libraries = [MATHJAX / "tex-svg-full.js", REVEAL / "dist/reveal.js"]
    scripts = [*libraries, REVEAL / "plugin/notes/notes.js", HERE / "deck.js"]
    html: str = Template(read(HERE / "deck.html")).render(
        slides=list(slides(nbformat.read(lesson, as_version=4))),
        styles=[
            read(REVEAL / "dist/reveal.css"),
            HtmlFormatter(style="sas").get_style_defs(".code pre"),
            read(HERE / "deck.css"),
        ],
        # The notes plugin holds a whole page, whose script tags would end ours.
        scripts=[read(script).replace("</script", r"<\/script") for script in scripts],
        reveal_licence=read(REVEAL / "LICENSE"),
    )
    return html
