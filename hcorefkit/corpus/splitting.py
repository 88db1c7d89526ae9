"""Train, dev and test sets that share no text."""

import re
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from hashlib import blake2b
from importlib.resources import files
from math import isfinite
from pathlib import Path

from msgspec import Struct

from hcorefkit.corpus.duplicates import duplicate_groups
from hcorefkit.diagnostics import Diagnostics, collected_or_warned
from hcorefkit.document import Document
from hcorefkit.errors import InputError, Place, UsageError
from hcorefkit.formats.detection import DEFAULT_OUTPUT, format_named
from hcorefkit.formats.writing import write
from hcorefkit.linking import DisjointSets
from hcorefkit.output import PathLike, refuse_overwriting, staged_file
from hcorefkit.systems.inputs import Data, as_documents

SETS = ("train", "dev", "test")
PRESETS = ("hdtb",)
DEFAULT_RATIOS = (80.0, 10.0, 10.0)

# The treebank's article number, with -a or -b for a part. Its XML wrapper gives the number alone.
_ARTICLE = re.compile(r"(?:^|fullnews_id_)(\d{7})(-[a-z])?(?![^_.-])")
# A part that is told in the id: OntoNotes' `bc/cnn/00/cnn_0001_2`, or `story_part2`.
_PART = re.compile(r"(.*/.*_\d{4})_\d+|(.+)[_. -]part[_. -]?\d+", re.IGNORECASE)


class Split(Struct, frozen=True):
    """The three sets, each in input order.

    Only a preset leaves documents out: `repeats` pairs each copy with the listed document that it repeats,
    and `unlisted` holds the rest.
    """

    train: list[Document]
    dev: list[Document]
    test: list[Document]
    repeats: Sequence[tuple[Document, Document]] = ()
    unlisted: Sequence[Document] = ()

    @property
    def sets(self) -> dict[str, list[Document]]:
        return dict(zip(SETS, (self.train, self.dev, self.test), strict=True))

    def write(
        self, folder: PathLike, *, format: str | None = None, diagnostics: Diagnostics | None = None
    ) -> dict[str, Path]:
        """Write `train`, `dev` and `test` into `folder`, all or none, by default in the inputs' format."""
        placed = [*self.train, *self.dev, *self.test]
        formats = {document.origin.format if document.origin else DEFAULT_OUTPUT for document in placed}
        writer = format_named(format or (formats.pop() if len(formats) == 1 else DEFAULT_OUTPUT))
        extension = (writer.extensions or format_named(DEFAULT_OUTPUT).extensions)[0]
        paths = {name: Path(folder, name + extension) for name in SETS}
        if folder == "-" or (Path(folder).exists() and not Path(folder).is_dir()):
            raise UsageError("the output must hold three files", "Name a folder.", Place(str(folder)))
        everything = [*placed, *self.unlisted, *(copy for copy, _ in self.repeats)]
        sources = {document.place.path for document in everything if document.place}
        for path in paths.values():
            refuse_overwriting(path, sources)
        with collected_or_warned(diagnostics) as found, ExitStack() as stack:
            if not Path(folder).exists():
                stack.callback(_remove_if_empty, Path(folder))
            for name, documents in self.sets.items():
                staged = stack.enter_context(staged_file(paths[name]))
                write(documents, staged, format=writer.name, diagnostics=found)
        return paths


def split(
    corpus: Data,
    *,
    ratios: Sequence[float] | None = None,
    seed: int | None = None,
    preset: str | None = None,
) -> Split:
    """Divide documents, or those of files and folders, into train, dev and test.

    `ratios` are shares of the documents (80, 10, 10 by default). The result depends on `seed` (0 by default)
    and the documents, and not on their order. Duplicates and the parts of a document stay together.
    `preset="hdtb"` gives the fixed split of the Hindi coreference corpus instead, which must be whole.
    """
    if preset is not None:
        if preset not in PRESETS:
            raise UsageError(f"unknown split preset {preset!r}", f"Choose from: {', '.join(PRESETS)}.")
        if ratios is not None or seed is not None:
            raise UsageError("a preset is a fixed split", "Leave out the ratios and the seed.")
        return _preset_split(as_documents(corpus), preset)
    shares = DEFAULT_RATIOS if ratios is None else ratios
    if len(shares) != len(SETS) or min(shares) < 0 or not isfinite(sum(shares)) or not sum(shares):
        raise UsageError("the ratios make no split", "Give three shares, none negative, such as 80/10/10.")
    return _random_split(as_documents(corpus), shares, seed or 0)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _inseparable(documents: list[Document]) -> list[list[int]]:
    sets: DisjointSets[int | str] = DisjointSets()
    for group in duplicate_groups(documents):
        for index in group:
            sets.join(group[0], index)
    in_parts = {document.id for document in documents if document.part}
    for index, document in enumerate(documents):
        if article := _ARTICLE.search(document.id):
            sets.join(article[1], index)
        elif part := _PART.fullmatch(document.id):
            sets.join(part[1] or part[2], index)
        elif document.id in in_parts or (document.origin and document.origin.named):
            sets.join(document.id, index)
    return [[int(index) for index in group] for group in sets.groups(range(len(documents)))]


def _random_split(documents: list[Document], ratios: Sequence[float], seed: int) -> Split:
    units = _inseparable(documents)
    wanted = [len(documents) * ratio / sum(ratios) for ratio in ratios]
    used = [index for index, ratio in enumerate(ratios) if ratio]
    if len(units) < len(used):
        raise InputError(
            f"{len(documents)} document(s), {len(units)} of them unrelated, cannot fill {len(used)} sets",
            "Give more documents, or a ratio of 0 to a set that you do not need.",
        )
    smallest = min(wanted[index] for index in used)

    def lot(unit: list[int]) -> tuple[bool, bytes]:
        # Units too large for the smallest set go first, while the others still have room.
        texts = (f"{seed} {documents[i].name} {' '.join(documents[i].words[:50])}" for i in unit)
        return len(unit) <= max(smallest, 1), min(blake2b(text.encode()).digest() for text in texts)

    members: list[list[int]] = [[] for _ in SETS]
    for done, unit in enumerate(sorted(units, key=lot)):
        empty = [index for index in used if not members[index]]
        candidates = empty if len(empty) == len(units) - done else used
        members[max(candidates, key=lambda index: wanted[index] - len(members[index]))] += unit
    train, dev, test = ([documents[index] for index in sorted(indexes)] for indexes in members)
    return Split(train, dev, test)


def _article(id: str) -> str:
    """What stays of an id when its date or its file's name is written another way."""
    found = _ARTICLE.search(id)
    return found[1] + (found[2] or "") if found else id


def _preset_split(documents: list[Document], preset: str) -> Split:
    lists = files(__package__) / "presets"
    listed = {name: (lists / f"{preset}-{name}.txt").read_text("utf-8").split() for name in SETS}
    ids = [id for name in SETS for id in listed[name]]
    by_id = {document.id: index for index, document in reversed(list(enumerate(documents)))}
    by_article = {_article(id): by_id[id] for id in sorted(by_id.keys() - set(ids), reverse=True)}
    found = {id: by_id[id] if id in by_id else by_article.pop(_article(id), None) for id in ids}
    chosen = {index for index in found.values() if index is not None}
    if not chosen:
        example = listed["train"][0]
        raise InputError(f"no input belongs to the {preset} split", f"Its ids are like {example}.")
    if missing := [id for id, index in found.items() if index is None]:
        shown = ", ".join(missing[:3]) + " and others" * (len(missing) > 3)
        raise InputError(
            f"the inputs lack {len(missing)} of the {preset} split's {len(ids)} documents: {shown}",
            "Give the whole corpus, or split what you have without a preset.",
        )
    repeated = {index: found.get(document.id) for index, document in enumerate(documents)}
    for group in duplicate_groups(documents):
        if (original := next((index for index in group if index in chosen), None)) is not None:
            repeated |= dict.fromkeys(group, original)
    left_out = [(documents[index], original) for index, original in repeated.items() if index not in chosen]
    members = ({found[id] for id in listed[name]} for name in SETS)
    train, dev, test = ([each for i, each in enumerate(documents) if i in indexes] for indexes in members)
    return Split(
        train,
        dev,
        test,
        repeats=[(copy, documents[original]) for copy, original in left_out if original is not None],
        unlisted=[document for document, original in left_out if original is None],
    )
