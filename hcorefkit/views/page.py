"""A finished page, for a file or a notebook."""

from hcorefkit.output import PathLike, text_output
from hcorefkit.views.templates import render


class Page:
    """One HTML file that needs no network. `height` is in pixels, for a notebook."""

    def __init__(self, html: str, title: str, height: int) -> None:
        self.html = html
        self.title = title
        self.height = height

    def save(self, path: PathLike) -> None:
        with text_output(path) as out:
            out.write(self.html)

    def _repr_html_(self) -> str:
        return render("frame.html", page=self)

    def __repr__(self) -> str:
        return f"Page({self.title!r}, {len(self.html):,} characters)"
