"""Train a component into a model folder that appears whole or not at all."""

import hashlib
import shutil
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document
from hcorefkit.errors import InputError, Place, UsageError
from hcorefkit.extras import require_extra
from hcorefkit.hindi.spelling import folded
from hcorefkit.output import PathLike
from hcorefkit.systems.assembly import component_class
from hcorefkit.systems.component import Component, TrainingJob
from hcorefkit.systems.inputs import Data, as_documents
from hcorefkit.systems.model_folder import read_config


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
    target = Path(output).resolve()
    _check_target(target, force)
    base = None if start_from is None else Path(start_from)
    if base is not None:
        read_config(base)
    data = {"train": train, "dev": dev, "extra": extra}
    documents = {role: as_documents(given, diagnostics) for role, given in data.items()}
    _check_data(documents, cls, target)

    settings = dict(settings or {})
    # Each combination of data and settings has its own checkpoints: a typo costs no earlier run its work.
    work = target.with_name(f"{target.name}.checkpoints") / _fingerprint(
        name, documents, base, seed, settings
    )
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
    elif any(other != work for other in work.parent.iterdir()):
        log(f"starting afresh: the checkpoints in {work.parent} are of other data or settings")
    try:
        cls.train(job)
        _publish(job.folder, target, force)
        shutil.rmtree(work)
    finally:
        for folder in (job.folder, job.checkpoints, work, work.parent):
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


def _check_target(target: Path, force: bool) -> None:
    if not target.exists() or (target.is_dir() and not any(target.iterdir())):
        return
    try:
        read_config(target)
    except InputError:
        cause = "the output exists and is not a model"
        raise UsageError(cause, "Name a new folder.", Place(str(target))) from None
    if not force:
        raise UsageError("a model is there already", "Pass --force to replace it.", Place(str(target)))


def _check_data(documents: Mapping[str, Sequence[Document]], cls: type[Component], target: Path) -> None:
    for role in ("train", "dev"):
        if not any(document.words for document in documents[role]):
            raise InputError(f"the {role} data has no words", f"Check what --{role} names.")
        if cls.kind != "annotator" and not any(document.entities for document in documents[role]):
            raise InputError(f"the {role} data has no coreference annotation", "Name annotated files.")
    held_out = {_text(document): document for document in documents["dev"] if document.words}
    for role, group in documents.items():
        for document in group:
            if not document.has_words:
                cause = f"document {document.name} has no words"
                raise InputError(cause, "Use a file that holds the text.", document.place)
            if document.place and Path(document.place.path).resolve().is_relative_to(target):
                raise UsageError("the data is inside the output folder", "Move it out.", document.place)
            if role != "dev" and (twin := held_out.get(_text(document))):
                raise InputError(
                    f"{role} document {document.name} has the same text as dev document {twin.name}",
                    "Take it out of one side; `hcorefkit split` keeps duplicates together.",
                    document.place,
                )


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


def _publish(staged: Path, target: Path, force: bool) -> None:
    read_config(staged)
    _check_target(target, force)  # hours may have passed since the first look
    if target.exists():
        replaced = staged.with_name("replaced")
        shutil.rmtree(replaced, ignore_errors=True)
        target.rename(replaced)
    staged.rename(target)
