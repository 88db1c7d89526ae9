"""The template environment, in which everything that is not ours is escaped."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup


@cache
def asset(*names: str) -> Markup:
    """Our own style sheets or scripts, joined, to be placed in a page as they are."""
    folder = files("hcorefkit.views") / "assets"
    return Markup("\n".join((folder / name).read_text(encoding="utf-8") for name in names))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("hcorefkit.views", "assets"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(asset=asset, script=None)
    environment.filters.update(
        digest=lambda script: Markup(b64encode(sha256(script.encode()).digest()).decode()),
        thousands="{:,}".format,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment


def render(template: str, **values: Any) -> str:
    html = _environment().get_template(template).render(values)
    # A file name that is not UTF-8 arrives with lone surrogates, which no page can hold.
    return html.encode(errors="replace").decode()
