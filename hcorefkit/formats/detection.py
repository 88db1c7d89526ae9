"""Which format an input is in, and which an output should be in."""

import re
from contextlib import suppress
from functools import cache
from pathlib import Path

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.errors import InputError, Place, UnavailableError, UsageError
from hcorefkit.formats.base import Format
from hcorefkit.formats.source import Source
from hcorefkit.output import PathLike, is_stream
from hcorefkit.registry import FORMATS

PLAIN_TEXT = "text"
DEFAULT_OUTPUT = "jsonl"

# Anything can be read as plain text, so what shows signs of structure must be kept from that reader.
_STRUCTURE = {
    "JSON": r"""\A(\{|\[\s*[\[{"'\]])|"(doc_key|sentences|clusters|cased_words|text)"\s*:""",
    "SSF or XML": r"\A<[?!A-Za-z]|(?i:</?Sentence\b)|<fs\b",
    "CoNLL": r"(?i:^# *((begin|end) document|newdoc|sent_id|global\.))"
    r"|^\S+ +\d+ +\d+ .* [-_(\d)|]+\n\S+ +\d+ ",
    "a table": r"^(\S+\t(\S+|[^\t\n]*\t.*)\n){2}"
    r"|^\d+( +\S+){6,} +_( +\S+)?$|\A(\"?[a-z_]+\"?[,;])+\"?[a-z_]+\"?\n",
}
_STRUCTURED_EXTENSIONS = {".conll", ".conllu", ".csv", ".json", ".jsonl", ".jsonlines", ".ssf", ".tsv"}


@cache
def format_named(name: str) -> Format:
    format: Format = FORMATS.load(name)()
    return format


def input_format(source: Source, diagnostics: Diagnostics) -> Format:
    """The first format that recognises the content; else plain text, unless it looks structured."""
    head = source.head
    for name in FORMATS.names():
        try:
            if name != PLAIN_TEXT and (format := format_named(name)).recognises(head):
                return format
        except UnavailableError as error:
            diagnostics.note(error.cause)
        except Exception as error:  # a third party's fault must not keep the other formats from being read
            diagnostics.note(f"the format {name!r} failed to look at the input: {error!r}")
    remedy = "Mend the file, or name its format with --from (--from text for plain text)."
    for kind, pattern in _STRUCTURE.items():
        if found := re.search(pattern, head, re.MULTILINE):
            cause = f"this looks like {kind}, but is in no known format"
            raise InputError(cause, remedy, source.at(source.head_line + head.count("\n", 0, found.start())))
    if (extension := Path(source.path).suffix.lower()) in _STRUCTURED_EXTENSIONS:
        raise InputError(f"this {extension} file is in no known format", remedy, source.at(source.head_line))
    return format_named(PLAIN_TEXT)


def format_despite_bad_bytes(path: str, data: bytes) -> Format | None:
    """The annotated format of a file that starts with `data`, where not all of it is UTF-8."""
    legible = data.decode(errors="replace").replace("\0", "?").encode()
    with suppress(InputError):
        format = input_format(Source(path, [legible]), Diagnostics())
        return None if format.name == PLAIN_TEXT else format
    return None


def output_format(path: PathLike, name: str | None = None) -> Format:
    """The format called `name`, else the one that claims the extension. Pipes get JSONL."""
    if name is not None:
        return format_named(name)
    target = Path(path)
    if is_stream(path):
        return format_named(DEFAULT_OUTPUT)
    known: list[str] = []
    for candidate in FORMATS.names():
        try:
            format = format_named(candidate)
        except UnavailableError:
            continue
        if target.suffix.lower() in format.extensions:
            return format
        known += format.extensions
    raise UsageError(
        "the output's extension names no format",
        f"End it in one of {', '.join(known)}, or in / for a folder of shards, or name the format with --to.",
        Place(str(path)),
    )
