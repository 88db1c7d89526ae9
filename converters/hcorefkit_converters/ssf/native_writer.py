"""A document that was read from SSF, written as it was but for what has changed."""

import io
import re

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document
from hcorefkit.formats.source import Source
from hcorefkit.hindi.wx import to_devanagari
from hcorefkit_converters.ssf.attributes import (
    COREFERENCE_KEYS,
    STRUCTURE,
    render_attributes,
    without_attributes,
)
from hcorefkit_converters.ssf.chain_writer import chain_attributes
from hcorefkit_converters.ssf.columns import Columns
from hcorefkit_converters.ssf.reader import Native
from hcorefkit_converters.ssf.syntax import Block, Chunk, Parser, Token
from hcorefkit_converters.ssf.tags import morphology

_ROOTS = re.compile(r"""(\saf\s*=\s*['"]?)([^\s'">]*)|(\stroot\s*=\s*['"]?)([^\s'">]*)""")


def native_of(document: Document) -> Native | None:
    """The text that the document was read from, if it still has the same words and header."""
    native = document.origin and document.origin.native
    if not isinstance(native, Native):
        return None
    names = ("words", "sentences", "empty_nodes", "metadata", "part")
    return native if all(getattr(document, n) == getattr(native.document, n) for n in names) else None


def has_new_entities(document: Document, native: Native) -> bool:
    edited = document.origin is not None and document.origin.edited
    return edited or native.merged_groups or document.entities != native.document.entities


def render_native(document: Document, native: Native, diagnostics: Diagnostics) -> str:
    if document.layers is not native.document.layers:
        for name, column in document.layers.items():
            old = native.document.layers.get(name) or [""] * len(column)
            changed = sum(before != after for before, after in zip(old, column, strict=True))
            diagnostics.loss(f"values of the {name} layer that differ from the SSF source's", changed)
    edited = has_new_entities(document, native)
    if not (edited or native.wx):
        return native.text
    parser = Parser(Source("", io.StringIO(native.text)), Diagnostics(examples=0))
    block = next(parser.blocks())
    if native.wx:
        _transliterate(block)
    if edited:
        for kind, count in native.leftovers.of_chains.items():
            diagnostics.loss(kind, count)
        columns = Columns(block, False, parser.report)
        _replace_chains(
            block, chain_attributes(document, columns.word_tokens, list(columns.nulls), diagnostics)
        )
    return "\n".join(block.lines)


def _rows(block: Block) -> list[Token | Chunk]:
    return [*block.tokens, *(chunk for sentence in block.sentences for chunk in sentence.chunks)]


def _transliterate(block: Block) -> None:
    def spell_root(match: re.Match[str]) -> str:
        if match[3]:
            return match[3] + to_devanagari(match[4])
        root, *rest = match[2].rsplit(",", 7)
        is_name = morphology(match[2]).lemma != root
        return match[1] + ",".join([root if is_name else to_devanagari(root), *rest])

    for token in block.tokens:
        if not token.is_null:
            line = block.lines[token.line - 1]
            front, address, rest = line.partition(line.split()[0])
            written, token.form = token.form, to_devanagari(token.form)
            block.lines[token.line - 1] = front + address + rest.replace(written, token.form, 1)
    for node in _rows(block):
        block.lines[node.line - 1] = _ROOTS.sub(spell_root, block.lines[node.line - 1])


def _replace_chains(block: Block, chains: dict[int, dict[str, str]]) -> None:
    new = {block.tokens[index].line: render_attributes(each) for index, each in chains.items()}
    for node in _rows(block):
        line = block.lines[node.line - 1]
        if node.line not in new and "ref" not in line.lower():
            continue
        if found := STRUCTURE.search(line):
            front = line[: found.start()]
            structure = without_attributes(line[found.start() :].rstrip(), COREFERENCE_KEYS)
        elif node.line in new and isinstance(node, Token):
            front, structure = f"{line.split()[0]}\t{node.form}\t{node.tag}\t", "<fs>"
        else:
            continue
        block.lines[node.line - 1] = f"{front}{structure[:-1]}{new.get(node.line, '')}>"
