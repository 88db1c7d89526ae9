"""Dependencies between tokens, whether written on tokens or on chunks, as one tree over the words."""

from bisect import bisect_left
from collections import defaultdict

from hcorefkit.corpus.cycles import cycle_entries
from hcorefkit_converters.ssf.attributes import Report
from hcorefkit_converters.ssf.syntax import Chunk, Sentence, Token
from hcorefkit_converters.ssf.tags import anncorra, is_edge

ROOT = -1
_HEAD_TAGS = {
    "VG": ({"VM"},),
    "JJ": ({"JJ", "QF", "QC", "QO"},),
    "RB": ({"RB"},),
    "CC": ({"CC"},),
    "NP": ({"NN", "NNP", "PRP"}, {"QC", "QF", "QO", "WQ", "NNC", "NNPC", "JJ"}),
}


def chunk_head(chunk: Chunk, tokens: list[Token]) -> int:
    """The token that the chunk names as `head`, else the last with a tag that can head such a chunk."""
    inside = range(chunk.end - 1, chunk.start - 1, -1)
    if len(inside) == 1:
        return chunk.start
    if name := chunk.attributes.get("head"):
        for index in inside:
            if tokens[index].attributes.get("name") == name:
                return index
    for tags in _HEAD_TAGS.get(chunk.tag.upper().removeprefix("NULL__")[:2], ()):
        for index in inside:
            if anncorra(tokens[index].tag) in tags:
                return index
    return next((index for index in inside if not is_edge(tokens[index].tag)), chunk.start)


def chunk_core(chunk: Chunk, tokens: list[Token]) -> tuple[int, int, int]:
    """The first, last and head token of a chunk without the postpositions and the like at its edges."""
    inside = range(chunk.start, chunk.end)
    core = [index for index in inside if not is_edge(tokens[index].tag)] or inside
    return core[0], core[-1], min(max(chunk_head(chunk, tokens), core[0]), core[-1])


class Tree:
    """A sentence's parents (as token indexes in the document) and labels, both listed from its first token.

    Every word's parent is a word, and one word is the root. `moved` holds the tokens whose written parent
    had to be replaced, so that their label no longer describes the edge. `relations` counts the `drel` and
    `dmrel` attributes that were read.
    """

    def __init__(self, sentence: Sentence, tokens: list[Token], report: Report) -> None:
        self._start = sentence.start
        self._tokens = tokens[sentence.start : sentence.end]
        self._report = report
        self._heads = {c.line: chunk_head(c, tokens) for c in sentence.chunks if c.end > c.start}
        self._expanded_heads: dict[str | None, int] | None = None
        self._named = self._index_names(sentence)
        self.labels = [""] * len(self._tokens)
        self.moved: set[int] = set()
        self.relations = 0
        self.parents = list(map(self._written_parent, range(sentence.start, sentence.end), self._tokens))
        roots = self.parents.count(ROOT) - len(self.moved)
        if roots > 1 and self.relations:
            report("sentence with several roots", sentence.line, f"{roots} roots")
        self._break_cycles()
        self._bypass_nulls()
        self._keep_one_root()

    def _index_names(self, sentence: Sentence) -> dict[str, list[int]]:
        """The tokens that each name may stand for. A chunk's name stands for its head."""
        named: defaultdict[str | None, list[int]] = defaultdict(list)
        for index, token in enumerate(self._tokens, self._start):
            named[token.attributes.get("name")].append(index)
        chunks: defaultdict[str | None, list[int]] = defaultdict(list)
        for chunk in sentence.chunks:
            if chunk.line in self._heads:
                chunks[chunk.attributes.get("name")].append(self._heads[chunk.line])
        for name, indexes in (*named.items(), *chunks.items()):
            if len(indexes) > 1 and name is not None:
                line = self._tokens[indexes[1] - self._start].line
                self._report("name used twice in a sentence", line, f"name='{name}'")
        return {name: indexes for name, indexes in (named | chunks).items() if name is not None}

    def _written_parent(self, index: int, token: Token) -> int:
        node: Token | Chunk = token
        chunk = token.chunk
        while not (relation := node.attributes.get("drel") or node.attributes.get("dmrel")):
            if chunk is None:
                return self._expanded_chunk_head(token)
            if self._heads[chunk.line] != index:
                return self._heads[chunk.line]
            node, chunk = chunk, chunk.parent
        self.relations += 1
        self.labels[index - self._start], _, name = relation.partition(":")
        candidates = self._named.get(name, [])
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            after = bisect_left(candidates, index)
            nearest = candidates[max(after - 1, 0) : after + 2]
            return min(nearest, key=lambda other: (other == index, abs(other - index)))
        self._report("dependency on a name that does not exist", node.line, relation)
        self.moved.add(index)
        return ROOT

    def _expanded_chunk_head(self, token: Token) -> int:
        role, _, chunk = token.attributes.get("chunktype", "").partition(":")
        if role != "child":
            return ROOT
        if self._expanded_heads is None:
            numbered = enumerate(self._tokens, self._start)
            self._expanded_heads = {each.attributes.get("chunktype"): index for index, each in numbered}
        return self._expanded_heads.get(f"head:{chunk}", ROOT)

    def _break_cycles(self) -> None:
        for index in cycle_entries(self.parents, self._start):
            token = self._tokens[index - self._start]
            self._report("dependency cycle", token.line, token.form)
            self.parents[index - self._start] = ROOT
            self.moved.add(index)

    def _bypass_nulls(self) -> None:
        start, parents = self._start, self.parents
        nulls = {i for i, token in enumerate(self._tokens, start) if token.form == "NULL" and token.is_null}
        if not nulls:
            return
        for at in range(len(parents)):
            path = [at]
            while parents[path[-1]] in nulls:
                path.append(parents[path[-1]] - start)
            for passed in path[:-1]:
                parents[passed] = parents[path[-1]]
                self.moved.add(start + passed)

    def _keep_one_root(self) -> None:
        if self.parents.count(ROOT) == 1:
            return
        tops = [at for at, parent in enumerate(self.parents) if parent == ROOT]
        words = [at for at in tops if not self._tokens[at].is_null]
        root = max(words, key=self._claim_to_root, default=None)
        for at in tops:
            if root is not None and at != root:
                self.parents[at] = self._start + root
                self.moved.add(self._start + at)

    def _claim_to_root(self, at: int) -> tuple[bool, bool, bool, int]:
        tag = self._tokens[at].tag
        return not is_edge(tag), self._start + at not in self.moved, anncorra(tag) == "VM", at
