"""What a pipeline component provides."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Literal, TypeVar

import msgspec

from hcorefkit.document import Document
from hcorefkit.errors import UsageError

Kind = Literal["annotator", "detector", "filter", "linker"]
Settings = TypeVar("Settings", bound=msgspec.Struct)


class TrainingJob(msgspec.Struct, frozen=True, kw_only=True):
    """One run of `hcorefkit train`.

    The component writes its model into `folder` and its checkpoint into `checkpoints`, which survives an
    interruption: if a checkpoint is there already, the run resumes. `extra` holds model-labelled or partly
    annotated documents, `start_from` a model to fine-tune, and `settings` the user's `--set` values.
    `progress` takes the fraction done and a short status; `log` takes a line worth keeping.
    """

    train: Sequence[Document]
    dev: Sequence[Document]
    folder: Path
    checkpoints: Path
    extra: Sequence[Document] = ()
    start_from: Path | None = None
    seed: int = 0
    device: str = "auto"
    settings: Mapping[str, Any] = {}
    progress: Callable[[float, str], None] = lambda done, status: None
    log: Callable[[str], None] = lambda line: None


class Component:
    """One step of a system. Subclass this and name the subclass in the `hcorefkit.components` entry points.

    An annotator adds layers; a detector returns `document.with_mentions(...)`; a filter does so with fewer
    mentions; a linker returns `document.with_clusters(...)`. A layer whose name starts with `_` carries
    work to a later component, and the pipeline drops it at the end.

    The constructor takes the options written in a SPEC, as strings, `model` (a `Path`) if it can be trained,
    and `device` if it can use one. The first line of the docstring is shown by `hcorefkit systems`.
    Importing the module must be cheap and need no extra: import heavy libraries in methods.
    """

    kind: Kind
    #: Layers that must be present, layers that help when they are, and layers that it adds.
    needs: frozenset[str] = frozenset()
    uses: frozenset[str] = frozenset()
    gives: frozenset[str] = frozenset()
    #: The detector that runs first when a pipeline names none: a SPEC or a component. A linker that finds
    #: its own mentions says "".
    usual_detector: "str | Component | None" = None
    #: The optional install that it needs, such as "neural".
    extra: ClassVar[str | None] = None

    def __call__(self, documents: Sequence[Document]) -> list[Document]:
        """Process a batch. A document's result must not depend on the others in the batch."""
        return [self.process(document) for document in documents]

    def process(self, document: Document) -> Document:
        raise NotImplementedError(f"{type(self).__name__} defines neither process nor __call__")

    @classmethod
    def train(cls, job: TrainingJob) -> None:
        """Fit a model, and write it with `save_model`."""
        raise UsageError(f"{cls.__name__} has nothing to train", "See `hcorefkit systems` for those that do.")

    @classmethod
    def is_trainable(cls) -> bool:
        return any("train" in vars(base) for base in cls.__mro__ if base is not Component)


def override(defaults: Settings, values: Mapping[str, Any]) -> Settings:
    """`defaults` with the user's values, converted from strings and checked against the field types."""
    known = msgspec.structs.asdict(defaults)
    if unknown := sorted(set(values) - set(known)):
        raise UsageError(f"unknown setting {unknown[0]!r}", f"Choose from: {', '.join(known)}.")
    # A command line gives a list as text: 3,4,5.
    lists = {
        name: [item.strip() for item in value.strip("[]() ").split(",")]
        for name, value in values.items()
        if isinstance(value, str) and isinstance(known[name], tuple)
    }
    try:
        return msgspec.convert({**known, **values, **lists}, type(defaults), strict=False)
    except msgspec.ValidationError as error:
        raise UsageError(f"bad setting: {error}", "Correct its value.") from None
