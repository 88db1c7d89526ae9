"""Documents from whatever a caller has: paths, documents, or both."""

import os
from collections.abc import Iterable
from typing import Any

from hcorefkit.document import Document
from hcorefkit.formats.reading import read
from hcorefkit.output import PathLike

Data = PathLike | Document | Iterable[PathLike] | Iterable[Document]


def as_documents(data: Data, **options: Any) -> list[Document]:
    """`options` are those of `read`."""
    items = [data] if isinstance(data, str | os.PathLike | Document) else list(data)
    documents = [item for item in items if isinstance(item, Document)]
    paths = [item for item in items if not isinstance(item, Document)]
    return documents + read(paths, **options) if paths else documents
