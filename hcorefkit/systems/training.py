"""Train a component into a model folder that appears whole or not at all."""

import hashlib
import shutil
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec

from hcorefkit.corpus.duplicates import duplicate_groups
from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document
from hcorefkit.errors import InputError, UsageError
from hcorefkit.extras import require_extra
from hcorefkit.hindi.spelling import folded
from hcorefkit.output import PathLike
from hcorefkit.systems.assembly import component_class
from hcorefkit.systems.component import Component, TrainingJob
from hcorefkit.systems.folders import OutputFolder
from hcorefkit.systems.inputs import Data, as_documents
from hcorefkit.systems.model_folder import read_config
from hcorefkit.systems.pipeline import require_words


def train(
    component: str | type[Component],
    train: Data,
    dev: Data,
    output: PathLike,
    *,
    extra: Data = (),
    start_from: PathLike | None = None,
    seed: int = 0,
    device: str = "auto",
    settings: Mapping[str, Any] | None = None,
    force: bool = False,
    progress: Callable[[float, str], None] = lambda done, status: None,
    log: Callable[[str], None] = lambda line: None,
    diagnostics: Diagnostics | None = None,
) -> Path:
    """Fit `component` on `train`, stopping early on `dev`, and return the model folder `output`.

    Checkpoints are kept in `OUTPUT.checkpoints` until the run ends, so the same call resumes after an
    interruption. `force` lets the new model replace an older one.
    """
    name, cls = _trainable(component)
    target = OutputFolder(output, "a model", read_config, force)
    base = None if start_from is None else Path(start_from)
    if base is not None:
        read_config(base)
    data = {"train": train, "dev": dev, "extra": extra}
    documents = {role: as_documents(given, diagnostics=diagnostics) for role, given in data.items()}
    _check_data(documents, cls)
    _check_overlap(documents, log)
    target.refuse_holding(chain.from_iterable(documents.values()))

    settings = dict(settings or {})
    # Each combination of data and settings has its own checkpoints: a typo costs no earlier run its work.
    checkpoints = target.path.with_name(f"{target.path.name}.checkpoints")
    work = checkpoints / _fingerprint(name, documents, base, seed, settings)
    job = TrainingJob(
        train=documents["train"],
        dev=documents["dev"],
        extra=documents["extra"],
        folder=work / "model",
        checkpoints=work / "state",
        start_from=base,
        seed=seed,
        device=device,
        settings=settings,
        progress=progress,
        log=log,
    )
    shutil.rmtree(job.folder, ignore_errors=True)
    job.folder.mkdir(parents=True)
    job.checkpoints.mkdir(exist_ok=True)
    if any(job.checkpoints.iterdir()):
        log(f"resuming from {work}")
    elif any(other != work for other in checkpoints.iterdir()):
        log(f"starting afresh: the checkpoints in {checkpoints} are of other data or settings")
    try:
        cls.train(job)
        read_config(job.folder)
        target.publish(job.folder)
        shutil.rmtree(work)
    except KeyboardInterrupt:
        log(f"interrupted: the same run resumes from {checkpoints}")
        raise
    finally:
        for folder in (job.folder, job.checkpoints, work, checkpoints):
            with suppress(OSError):  # only empty folders go
                folder.rmdir()
    return Path(output)


def _trainable(component: str | type[Component]) -> tuple[str, type[Component]]:
    cls = component_class(component) if isinstance(component, str) else component
    name = component if isinstance(component, str) else cls.__name__
    if not cls.is_trainable():
        raise UsageError(f"{name} has nothing to train", "See `hcorefkit systems` for those that do.")
    if cls.extra:
        require_extra(cls.extra, name)
    return name, cls


def _check_data(documents: Mapping[str, Sequence[Document]], cls: type[Component]) -> None:
    for role in ("train", "dev"):
        if not any(document.words for document in documents[role]):
            raise InputError(f"the {role} data has no words", f"Check what --{role} names.")
        if cls.kind != "annotator" and not any(document.entities for document in documents[role]):
            raise InputError(f"the {role} data has no coreference annotation", "Name annotated files.")
        if cls.kind == "linker" and not any(len(e.mentions) > 1 for d in documents[role] for e in d.entities):
            raise InputError(
                f"the {role} data has no chain of two mentions", "Name files with linked mentions."
            )
    for document in chain.from_iterable(documents.values()):
        require_words(document)


def _check_overlap(documents: Mapping[str, Sequence[Document]], log: Callable[[str], None]) -> None:
    """Refuse a dev document that is also learnt from, and warn of one that nearly is."""
    everything = [(role, document) for role, group in documents.items() for document in group]
    for indexes in duplicate_groups(document for _, document in everything):
        group = [everything[index] for index in indexes]
        held_out = {_text(document): document for role, document in group if role == "dev"}
        learnt = [(role, document) for role, document in group if role != "dev"]
        for role, document in learnt:
            if twin := held_out.get(_text(document)):
                raise InputError(
                    f"{role} document {document.name} has the same text as dev document {twin.name}",
                    "Take it out of one side; `hcorefkit split` keeps duplicates together.",
                    document.place,
                )
        if held_out and learnt:
            (role, document), similar = learnt[0], next(iter(held_out.values()))
            log(f"warning: dev document {similar.name!r} is much like {role} document {document.name!r}")


def _text(document: Document) -> str:
    return "".join(map(folded, document.words))


def _fingerprint(
    name: str,
    documents: Mapping[str, Sequence[Document]],
    base: Path | None,
    seed: int,
    settings: Mapping[str, Any],
) -> str:
    digest = hashlib.sha256(repr((name, seed, sorted(settings.items()))).encode())
    encoder = msgspec.msgpack.Encoder(enc_hook=list, order="deterministic")
    for role, group in documents.items():
        for document in group:
            content = (role, document.words, document.sentences, document.entities, dict(document.layers))
            digest.update(encoder.encode(content))
    for path in sorted(base.rglob("*")) if base else ():
        if path.is_file():
            with path.open("rb") as stream:
                digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()[:16]
