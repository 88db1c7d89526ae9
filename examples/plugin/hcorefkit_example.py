"""A linker for hcorefkit. Install it with `pip install examples/plugin`, then use `--system example`."""

from hcorefkit import Component, Document, Mention


class SameWords(Component):
    """Links mentions that have the same words."""

    kind = "linker"
    usual_detector = "lite-mentions"

    def __init__(self, shortest: str = "1") -> None:
        # Options arrive as strings: example[shortest=2]
        self.shortest = int(shortest)

    def process(self, document: Document) -> Document:
        chains: dict[object, list[Mention]] = {}
        for mention in document.mentions:
            long_enough = mention.end - mention.start >= self.shortest
            chains.setdefault(document.string(mention) if long_enough else mention, []).append(mention)
        return document.with_clusters(chains.values())
