"""The detector that reads the mentions from the input."""

from msgspec.structs import replace

from hcorefkit.document import Document, Mention
from hcorefkit.systems.component import Component


class GoldMentions(Component):
    """The input's own mentions, as spans and heads with no hint of their chains."""

    kind = "detector"

    def process(self, document: Document) -> Document:
        # A span of several entities appears once, and ties are settled by the words alone.
        bare = sorted(
            (Mention(m.spans, m.head, score=1.0) for m in document.mentions if m.spans),
            key=lambda mention: (mention.spans, -1 if mention.head is None else mention.head),
        )
        return document.with_mentions({mention.spans: mention for mention in bare}.values())


def with_empty_nodes_restored(predicted: Document, gold: Document) -> Document:
    """Give back the empty nodes that `GoldMentions` took out, so that the mentions match gold exactly."""
    elided = {mention.spans: mention for mention in gold.mentions if mention.spans and mention.empty_nodes}
    if not elided:
        return predicted

    def restored(mention: Mention) -> Mention:
        source = elided.get(mention.spans, mention)
        return replace(mention, empty_nodes=source.empty_nodes, empty_head=source.empty_head)

    return predicted.with_entities(
        replace(entity, mentions=tuple(map(restored, entity.mentions))) for entity in predicted.entities
    )
