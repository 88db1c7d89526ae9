"""Tagged and parsed sentences in one line each: `word/TAG` or `word/TAG/relation>parent`.

A parent is named by its word, and the nearest such word is meant. Only the words that matter need one.
"""

from hcorefkit import Document
from hcorefkit_converters.ssf.tags import universal_tag


def paninian(*sentences, **layers):
    """From treebank tags, with Paninian labels if any word has one."""
    words, tags, tree = _columns(sentences, "karaka")
    universal = list(map(universal_tag, tags, (word for row in words for word in row)))
    return Document.from_sentences(words, upos=universal, xpos=tags, **tree, **layers)


def universal(*sentences):
    """From universal tags and relations, and nothing else."""
    words, tags, tree = _columns(sentences, "deprel")
    return Document.from_sentences(words, upos=tags, **tree)


def _columns(sentences, label_layer):
    words, tags, labels, parents = [], [], [], []
    for sentence in sentences:
        tokens = [[*token.split("/"), ""][:3] for token in sentence.split()]
        row, offset = [word for word, _, _ in tokens], len(tags)
        words.append(row)
        for index, (_, tag, edge) in enumerate(tokens):
            label, _, parent = edge.partition(">")
            places = [place for place, word in enumerate(row) if word == parent and place != index]
            tags.append(tag)
            labels.append(label)
            parents.append(offset + min(places, key=lambda place: abs(place - index)) if parent else -1)
    return words, tags, {"head": parents, label_layer: labels} if any(labels) else {}


def links(document):
    """Each link as (anaphor, antecedent, sieve), in words."""
    by_spans = {mention.spans: mention for mention in document.mentions}
    return {
        (document.string(mention), document.string(by_spans[link.target]), link.kind)
        for mention in document.mentions
        for link in mention.links
    }
