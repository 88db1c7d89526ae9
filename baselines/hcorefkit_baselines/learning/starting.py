"""The settings that a training run starts with."""

from collections.abc import Iterable

from hcorefkit.errors import UsageError
from hcorefkit.systems.component import Settings, TrainingJob, override


def chosen_settings(job: TrainingJob, defaults: Settings, shape: Iterable[str]) -> Settings:
    """`defaults` with the user's values. Fine-tuning cannot change those named in `shape`."""
    settings = override(defaults, job.settings)
    for name in shape if job.start_from else ():
        if (trained := getattr(defaults, name, None)) != getattr(settings, name, None):
            raise UsageError(
                f"fine-tuning cannot change {name}: the weights in {job.start_from} are for {trained}",
                "Leave that setting out, or train without --from-model.",
            )
    return settings
