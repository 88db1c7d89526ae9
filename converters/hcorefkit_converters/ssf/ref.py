"""Mentions and chains from the `ref` links of pronouns."""

from hcorefkit.linking import DisjointSets
from hcorefkit_converters.ssf.attributes import Report
from hcorefkit_converters.ssf.leftovers import Leftovers
from hcorefkit_converters.ssf.mentions import Mark
from hcorefkit_converters.ssf.syntax import Block, Chunk, Sentence, Token
from hcorefkit_converters.ssf.tree import chunk_core

LINK_KIND = "ref"


class RefReader:
    """A mention is a word that carries `ref`, or the chunk that it points to."""

    def __init__(self, block: Block, report: Report, leftovers: Leftovers) -> None:
        self._block = block
        self._report = report
        self._leftovers = leftovers
        self._marks: dict[tuple[int, int], Mark] = {}
        self._sentences = {sentence.id: sentence for sentence in block.sentences}
        self._names: dict[int, dict[str | None, Chunk | int]] = {}

    def read(self) -> list[Mark]:
        sets: DisjointSets[Mark] = DisjointSets()
        lists: list[tuple[Mark, list[Mark]]] = []
        tokens = self._block.tokens
        for sentence in self._block.sentences:
            anaphors: list[Chunk | int] = [c for c in sentence.chunks if "ref" in c.attributes]
            anaphors += [i for i in range(sentence.start, sentence.end) if "ref" in tokens[i].attributes]
            for anaphor in anaphors:
                node = tokens[anaphor] if isinstance(anaphor, int) else anaphor
                if (mark := self._mark(anaphor)) is None:
                    for key in ("ref", "refmod"):
                        self._leftovers.attribute(key, bool(node.attributes.get(key)))
                    continue
                if modifier := node.attributes.get("refmod"):
                    self._leftovers.attribute("refmod", mark.attributes.get("refmod", modifier) != modifier)
                    mark.attributes["refmod"] = modifier
                targets = self._targets(node, sentence, mark)
                mark.links += [(LINK_KIND, target) for target in targets]
                if len(targets) == 1:
                    sets.join(targets[0], mark)
                elif targets:
                    lists.append((mark, targets))
        self._assign_chains(sets, lists)
        return list(self._marks.values())

    def _assign_chains(self, sets: DisjointSets[Mark], lists: list[tuple[Mark, list[Mark]]]) -> None:
        """A pronoun with a list of targets, and all that corefers with it, is in each target's chain."""
        clusters = sets.groups(self._marks.values())
        chains = {sets.find(cluster[0]): [f"ref {number}"] for number, cluster in enumerate(clusters)}
        for mark, targets in lists:
            members = (chain for target in targets for chain in chains[sets.find(target)])
            chains[sets.find(mark)] = list(dict.fromkeys(members))
        for mark in self._marks.values():
            mark.chains = chains[sets.find(mark)]

    def _targets(self, node: Token | Chunk, sentence: Sentence, anaphor: Mark) -> list[Mark]:
        targets: dict[Mark, None] = {}
        for address in map(str.strip, node.attributes["ref"].split(",")):
            if address.upper() in ("", "UNK"):
                continue
            *path, name = address.split("%")
            home = self._sentences.get(path[-1]) if path else sentence
            found = self._named(home).get(name) if home else None
            target = None if found is None else self._mark(found)
            if target is None:
                self._report("link to a chunk that does not exist", node.line, address)
            elif target is anaphor:
                self._leftovers.attribute("ref")
            else:
                targets[target] = None
        return list(targets)

    def _named(self, sentence: Sentence) -> dict[str | None, Chunk | int]:
        if sentence.line not in self._names:
            inside = range(sentence.start, sentence.end)
            self._names[sentence.line] = {
                **{self._block.tokens[index].attributes.get("name"): index for index in inside},
                **{chunk.attributes.get("name"): chunk for chunk in reversed(sentence.chunks)},
            }
        return self._names[sentence.line]

    def _mark(self, node: Chunk | int) -> Mark | None:
        """The mention of a token, or of a chunk without its edges. An empty chunk has none."""
        tokens = self._block.tokens
        if isinstance(node, int):
            first = last = head = node
        elif node.start == node.end:
            return None
        else:
            first, last, head = chunk_core(node, tokens)
        mark = self._marks.setdefault((first, last), Mark(list(range(first, last + 1)), head=head))
        for holder in (tokens[head].chunk, tokens[head]):
            if holder and (correlative := holder.attributes.get("coref")):
                mark.attributes["coref"] = correlative
        return mark
