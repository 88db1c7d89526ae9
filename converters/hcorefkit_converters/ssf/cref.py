"""Mentions and chains from `cref` and its companions."""

import re
from bisect import bisect_right
from urllib.parse import unquote

from hcorefkit_converters.ssf.attributes import Report
from hcorefkit_converters.ssf.leftovers import Leftovers
from hcorefkit_converters.ssf.mentions import Mark
from hcorefkit_converters.ssf.syntax import Block, Chunk, Token
from hcorefkit_converters.ssf.tree import chunk_core

_KEYS = {"cref", "crefhead", "creftype", "crefchainhead", "acrefmod"}
_MEMBER = re.compile(r"(?<!\w)(\w+)%([01]):(\w+)")
_MEMBERS = re.compile(r"\w+%[01]:\w+(\s*,\s*\w+%[01]:\w+)*")
_HEAD = re.compile(r":(\w+)\s*(?:,|$)")


def read_crefs(block: Block, report: Report, leftovers: Leftovers) -> list[Mark]:
    tokens = block.tokens
    begun: set[str] = set()
    for chunk in (chunk for sentence in block.sentences for chunk in sentence.chunks):
        if not chunk.attributes.keys().isdisjoint(_KEYS):
            _hand_down(chunk, tokens, begun, report)
    marks: dict[str, Mark] = {}
    annotated = [
        (index, token) for index, token in enumerate(tokens) if not token.attributes.keys().isdisjoint(_KEYS)
    ]
    ended = {index: _read_members(index, token, marks, report) for index, token in annotated}
    for index, token in annotated:
        headed = _read_heads(index, token, marks, report, leftovers) if "crefhead" in token.attributes else []
        if "creftype" in token.attributes:
            _read_links(token, headed or ended[index], marks, report)
    _read_attributes([token for _, token in annotated], marks, leftovers)
    for name, mark in marks.items():
        line = tokens[mark.tokens[-1]].line
        if name not in ended[mark.tokens[-1]]:
            report("mention whose last token lacks %1", line, name)
        if any(name in ended[index] for index in mark.tokens[:-1]):
            report("mention that goes on after %1", line, name)
        if mark.head is None:
            report("mention without a head", line, name)
    return list(marks.values())


def _hand_down(chunk: Chunk, tokens: list[Token], begun: set[str], report: Report) -> None:
    """Move a chunk's annotation to its tokens. As with `ref`, a mention leaves out its outer edges."""
    if chunk.start == chunk.end:
        report("cref on a chunk without tokens", chunk.line, "")
        return

    def append(index: int, key: str, item: str) -> None:
        attributes = tokens[index].attributes
        attributes[key] = f"{attributes[key]},{item}" if attributes.get(key) else item

    first, last, head = chunk_core(chunk, tokens)
    for name, ends, chain in _members(chunk, report):
        for index in range(chunk.start if name in begun else first, last + 1 if ends == "1" else chunk.end):
            append(index, "cref", f"{name}%{int(ends == '1' and index == last)}:{chain}")
        begun.add(name)
    for key in _KEYS & chunk.attributes.keys() - {"cref"}:
        append(head, key, chunk.attributes[key])


def _members(node: Token | Chunk, report: Report) -> list[tuple[str, str, str]]:
    """Each `cref` item's mention, whether it ends here, and its chain."""
    value = node.attributes.get("cref", "").strip()
    if value and not _MEMBERS.fullmatch(value):
        report("malformed cref", node.line, value[:60])
    members = _MEMBER.findall(value)
    if len(members) > 1 and len(set(members)) < len(members):
        report("mention listed twice on a token", node.line, value[:60])
    return members


def _read_members(index: int, token: Token, marks: dict[str, Mark], report: Report) -> list[str]:
    """Add the token to its mentions, and name those that end with it."""
    ended = []
    for name, last, chain in _members(token, report):
        mark = marks.get(name) or marks.setdefault(name, Mark([index], [chain]))
        if mark.tokens[-1] != index:
            mark.tokens.append(index)
        if chain not in mark.chains:
            report("mention id in two chains", token.line, f"{name}: {mark.chains[0]}, {chain}")
            mark.chains.append(chain)
        if last == "1":
            ended.append(name)
    return ended


def _read_attributes(tokens: list[Token], marks: dict[str, Mark], leftovers: Leftovers) -> None:
    modifiers: dict[str, list[str]] = {}
    for token in tokens:
        if value := token.attributes.get("acrefmod"):
            names = {name for _, _, name in _MEMBER.findall(value)}
            if not (names and names <= marks.keys()):
                leftovers.attribute("acrefmod")
            for name in names:
                modifiers.setdefault(name, []).append(token.form)
        if value := token.attributes.get("crefchainhead"):
            for item in value.split(","):
                if mark := marks.get(item.partition(":")[0].strip()):
                    mark.attributes["chain_head"] = "yes"
                elif item.strip():
                    leftovers.attribute("crefchainhead")
    for name, words in modifiers.items():
        if name in marks:
            marks[name].attributes["modifier"] = " ".join(words)


def _read_heads(
    index: int, token: Token, marks: dict[str, Mark], report: Report, leftovers: Leftovers
) -> list[str]:
    names: list[str] = _HEAD.findall(token.attributes.get("crefhead", ""))
    if not names and token.attributes["crefhead"]:
        leftovers.attribute("crefhead")
    for name in names:
        mark = marks.get(name)
        if mark is None or mark.tokens[bisect_right(mark.tokens, index) - 1] != index:
            report("head outside its mention", token.line, name)
            continue
        if mark.head not in (None, index):
            report("mention with two heads", token.line, name)
        mark.head = index
        if correlative := token.attributes.get("coref"):
            mark.attributes["coref"] = correlative
    return names


def _read_links(token: Token, owners: list[str], marks: dict[str, Mark], report: Report) -> None:
    """Links run parallel to the token's heads; any further ones belong to the last head."""
    for position, item in enumerate(token.attributes.get("creftype", "").split(",")):
        if not item.strip():
            continue
        owner = marks.get(owners[min(position, len(owners) - 1)]) if owners else None
        if owner is None:
            report("link on a token that heads no mention", token.line, item)
            continue
        kind, *targets = (part.strip() for part in item.split(":"))
        for target in targets or [""]:
            if target and target not in marks:
                report("link to a mention that does not exist", token.line, f"{kind}:{target}")
            owner.links.append((unquote(kind), marks.get(target)))
