"""The columns of a CoNLL-U document as layers."""

from collections.abc import Collection

from hcorefkit.errors import Place
from hcorefkit.layers import Column
from hcorefkit_converters.corefud.notation import COREFERENCE_KEYS, MISC_LAYERS, WRITTEN, Original, unescape
from hcorefkit_converters.corefud.sentences import COLUMNS, DEPREL, DEPS, HEAD, MISC, split_rows

_PLAIN = {"lemma": 2, "upos": 3, "xpos": 4, "feats": 5, "deprel": DEPREL}
_READ_ELSEWHERE = ("# text =", "# newdoc", "# global.", "# meta::", "# part =", "# placeholders =")


def decode_layers(original: Original, placeholders: Collection[str]) -> dict[str, Column]:
    """Besides the usual layers, those that only CoNLL-U has, so that their loss can be counted."""
    cells: list[str] = []
    heads: list[int] = []
    sparse: dict[str, dict[int, str]] = {"multiword token": {}, "sentence comments": {}, "speaker": {}}
    for comments, rows in original.sentences:
        nodes, first = split_rows(rows, Place("")), len(heads)
        size = len(nodes.cells) // COLUMNS
        cells += nodes.cells
        heads += [first + n - 1 if (n := parent(cell, size)) else -1 for cell in nodes.cells[HEAD::COLUMNS]]
        sparse["multiword token"] |= {first + at: row[1] for _, at, row in nodes.others if "-" in row[0]}
        lines = [line for line in comments.splitlines() if not line.startswith(_READ_ELSEWHERE)]
        if lines:  # those at the end of a file go with its last word
            sparse["sentence comments"][first if size else first - 1] = "\n".join(lines)
        for line in lines:
            if line.startswith("# speaker = "):
                sparse["speaker"] |= dict.fromkeys(range(first, first + size), line.partition("= ")[2])
    sparse |= _misc(cells[MISC::COLUMNS], sparse["speaker"])
    layers: dict[str, Column] = {
        name: ["" if cell == "_" else cell for cell in cells[index::COLUMNS]]
        for name, index in _PLAIN.items()
    }
    basic = zip(cells[HEAD::COLUMNS], cells[DEPREL::COLUMNS], cells[DEPS::COLUMNS], strict=True)
    layers["enhanced dependency"] = ["" if deps in ("_", f"{h}:{rel}") else deps for h, rel, deps in basic]
    layers |= {name: [at.get(word, "") for word in range(len(heads))] for name, at in sparse.items() if at}
    layers = {name: column for name, column in layers.items() if any(column)}
    if any(cell != "_" for cell in cells[HEAD::COLUMNS]):
        layers["head"] = heads
    return {name: column for name, column in layers.items() if name not in placeholders}


def parent(cell: str, sentence_length: int) -> int | None:
    """A HEAD cell as a number, if it names the root or a word of the sentence."""
    return int(cell) if cell.isdecimal() and len(cell) < 10 and int(cell) <= sentence_length else None


def _misc(cells: list[str], speakers: dict[int, str]) -> dict[str, dict[int, str]]:
    columns: dict[str, dict[int, str]] = {name: {} for name in (*MISC_LAYERS.values(), "misc")}
    columns["speaker"] = speakers
    for word, cell in enumerate(cells):
        for item in cell.split("|") if cell != "_" else ():
            key, _, value = item.partition("=")
            if key in MISC_LAYERS:
                columns[MISC_LAYERS[key]][word] = unescape(value)
            elif key != WRITTEN and not item.startswith(COREFERENCE_KEYS):
                columns["misc"][word] = f"{columns['misc'].get(word, '')}|{item}".lstrip("|")
    return columns
