"""The component `singleton-cnn`."""

from pathlib import Path

from hcorefkit.document import Document
from hcorefkit.systems.component import Component, TrainingJob, override
from hcorefkit_baselines.sieve.component import SieveLinker

SHIPPED = Path(__file__).parent / "weights"


class SingletonFilter(Component):
    """Removes the mentions that a CNN-FCN takes for singletons.

    A mention goes when its probability of being one is above `threshold`, by default the model's own.
    """

    kind = "filter"
    needs = frozenset({"upos"})
    uses = SieveLinker.uses
    usual_detector = "rules"
    extra = "neural"

    def __init__(
        self, model: Path = SHIPPED, threshold: str | float | None = None, device: str = "cpu"
    ) -> None:
        from hcorefkit_baselines.learning.devices import pick_device
        from hcorefkit_baselines.singleton_cnn.model import Model

        self.model = Model.read(Path(model), pick_device(device))
        settings = override(self.model.settings, {} if threshold is None else {"threshold": threshold})
        self.threshold = 0.5 if settings.threshold is None else settings.threshold

    def process(self, document: Document) -> Document:
        from hcorefkit_baselines.singleton_cnn.model import without_singletons

        return without_singletons(document, self.model.probabilities(document), self.threshold)

    @classmethod
    def train(cls, job: TrainingJob) -> None:
        from hcorefkit_baselines.singleton_cnn.training import train

        train(job)
