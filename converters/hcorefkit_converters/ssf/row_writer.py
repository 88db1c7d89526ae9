"""Any document as token-level SSF."""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import ne

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document, EmptyNode
from hcorefkit_converters.ssf.attributes import USUAL_CASE, escape, render_attributes
from hcorefkit_converters.ssf.chain_writer import chain_attributes
from hcorefkit_converters.ssf.columns import Columns
from hcorefkit_converters.ssf.layers import ATTRIBUTE_OF_LAYER, OVERRIDABLE, decode_layers, draft_layers
from hcorefkit_converters.ssf.syntax import Block, Sentence, Token
from hcorefkit_converters.ssf.tags import analysis

_PLAIN = re.compile(r"""[^\s'"<>\x00-\x1f]+""")
_BLANK = re.compile(r"[\s\x00-\x1f]")


def render_sentences(document: Document, diagnostics: Diagnostics) -> Iterator[str]:
    """SSF's own attributes say what they can. What reading them back would get wrong is then spelled out."""
    words = _word_tokens(document)
    block = _block(document, words)
    columns = Columns(block, False, lambda kind, line, detail: None)
    derived = decode_layers(draft_layers(columns))
    for name in OVERRIDABLE:
        for word, value in enumerate(document.layers.get(name, ())):
            if value != (derived[name][word] if name in derived else ""):
                words[word].attributes[name] = escape(value)
    changed = map(ne, document.layers.get("head", ()), columns.word_parents())
    diagnostics.loss("dependencies that do not fit a tree with one root", sum(changed))
    nodes = sorted(range(len(document.empty_nodes)), key=lambda node: _place(document.empty_nodes[node]))
    null_of_node = dict(zip(nodes, columns.nulls.items(), strict=True))
    for node, (index, read_back) in null_of_node.items():
        _spell_out(document.empty_nodes[node], columns.empty_nodes[read_back], block.tokens[index])
    null_tokens = [null_of_node[node][0] for node in range(len(nodes))]
    chains = chain_attributes(document, columns.word_tokens, null_tokens, diagnostics)
    for sentence in block.sentences:
        yield f"<Sentence id='{sentence.id}'>\n"
        for address, index in enumerate(range(sentence.start, sentence.end), 1):
            token = block.tokens[index]
            attributes = {USUAL_CASE.get(key, key): value for key, value in token.attributes.items()}
            structure = render_attributes(attributes | chains.get(index, {}))
            yield f"{address}\t{token.form}\t{token.tag}\t<fs{structure}>\n"
        yield "</Sentence>\n"


def _plain(value: str) -> str:
    return value if _PLAIN.fullmatch(value) else ""


def _word_tokens(document: Document) -> list[Token]:
    layers = document.layers
    blank = ("",) * len(document.words)
    lemmas, upos, feats, tags, labels = (
        layers.get(name, blank) for name in ("lemma", "upos", "feats", "xpos", "karaka")
    )
    parents = layers.get("head")
    tokens = []
    for start, end in document.sentences:
        for word in range(start, end):
            attributes = {}
            if (lemmas[word] or feats[word]) and (
                af := _plain(analysis(lemmas[word], upos[word], feats[word]))
            ):
                attributes["af"] = af
            if parents and start <= parents[word] < end:
                attributes["drel"] = f"{_plain(labels[word]).partition(':')[0]}:w{parents[word] - start + 1}"
            attributes["name"] = f"w{word - start + 1}"
            form = _BLANK.sub("_", document.words[word]) or "_"
            form = "_" if form in ("((", "))") else form
            if form != document.words[word] or form == "NULL":
                attributes["form"] = escape(document.words[word])
            tokens.append(Token(word, form, _plain(tags[word]), attributes, None))
        _add_chunks(document, tokens, start, end)
    for layer, key in ATTRIBUTE_OF_LAYER.items():
        for token, value in zip(tokens, layers.get(layer, ()), strict=False):
            if _plain(value):
                token.attributes[key] = value
    return tokens


def _add_chunks(document: Document, tokens: list[Token], start: int, end: int) -> None:
    tags, parents = document.layers.get("chunk"), document.layers.get("head")
    if not tags:
        return
    chunks: list[list[int]] = []
    for word in range(start, end):
        if tags[word].startswith("I-") and chunks:
            chunks[-1].append(word)
        elif _plain(tags[word][2:]):
            chunks.append([word])
    uses: dict[str, int] = {}
    for chunk in chunks:
        tag = tags[chunk[0]][2:]
        uses[tag] = uses.get(tag, 0) + 1
        name = tag + (str(uses[tag]) if uses[tag] > 1 else "")
        tops = [word for word in chunk if parents and not chunk[0] <= parents[word] <= chunk[-1]] or chunk
        head = next((word for word in tops if parents and parents[word] < 0), tops[-1])
        for word in chunk:
            if word == head:
                tokens[word].attributes["chunkid"] = name
            tokens[word].attributes["chunktype"] = f"{'head' if word == head else 'child'}:{name}"


def _place(node: EmptyNode) -> tuple[int, int]:
    return node.sentence, node.position


def _block(document: Document, words: list[Token]) -> Block:
    block = Block(1)
    nodes = {place: list(same) for place, same in groupby(sorted(document.empty_nodes, key=_place), _place)}
    for index, (start, end) in enumerate(document.sentences):
        first = len(block.tokens)
        for position in range(start, end + 1):
            for node in nodes.get((index, position), ()):
                block.tokens.append(_null_token(node, len(block.tokens) - first + 1, document))
            block.tokens += words[position : min(position + 1, end)]
        block.sentences.append(Sentence(str(index + 1), index, first, len(block.tokens)))
    return block


def _null_token(node: EmptyNode, address: int, document: Document) -> Token:
    attributes = {"name": f"NULL{address}"}
    if node.lemma != "_" and _plain(node.lemma):
        attributes["troot"] = node.lemma
    if "head" in document.layers:
        # Without a parent that is a word, it hangs on the first word, and `deps` says the rest.
        start, end = document.sentences[node.sentence]
        parent = node.deps.partition(":")[0]
        known = parent.isdecimal() and 0 < int(parent) <= end - start
        label = found[1] if (found := re.match(r"Karaka=([\w-]+)(\||$)", node.misc)) else ""
        attributes["dmrel"] = f"{label}:w{int(parent) if known else 1}"
    return Token(address, "NULL", "" if node.xpos == "_" else _plain(node.xpos), attributes, None)


def _spell_out(node: EmptyNode, read_back: EmptyNode, token: Token) -> None:
    for name in ("form", "lemma", "upos", "xpos", "feats", "deps", "misc"):
        if (value := getattr(node, name)) != getattr(read_back, name):
            token.attributes["nullform" if name == "form" else name] = escape(value)
