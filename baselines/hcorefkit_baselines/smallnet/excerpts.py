"""Parts of annotated documents, as training examples."""

from collections.abc import Iterable, Iterator

from hcorefkit.document import Document

#: Longer documents are cut up for training, so that a step's size is bounded.
_PIECE_WORDS = 1500


def excerpt(document: Document, start: int, end: int) -> Document:
    """The words from `start` to `end`, with their layers and the mentions that lie among them."""
    rows = document.sentences[document.sentence_of(start) : document.sentence_of(end - 1) + 1]
    clusters = (
        [(first - start, last - start) for first, last in cluster if start <= first and last <= end]
        for cluster in document.clusters
    )
    return Document.from_sentences(
        (document.words[max(first, start) : min(last, end)] for first, last in rows),
        clusters,
        id=document.id,
        **{name: column[start:end] for name, column in document.layers.items()},
    )


def pieces(documents: Iterable[Document]) -> Iterator[Document]:
    """The documents that have words, with long ones cut, at sentence ends where there are any."""
    for document in documents:
        start, size = 0, len(document.words)
        while size - start > _PIECE_WORDS:
            boundary = document.sentences[document.sentence_of(start + _PIECE_WORDS)][0]
            end = boundary if boundary > start else start + _PIECE_WORDS
            yield excerpt(document, start, end)
            start = end
        if size:
            yield excerpt(document, start, size) if start else document
