"""Tiny components, and a way to install them for one test."""

from importlib.metadata import EntryPoint, EntryPoints

import msgspec

from hcorefkit import Component, Document, Mention, registry
from hcorefkit.systems.component import override
from hcorefkit.systems.model_folder import read_settings, save_model

NAMES = {"राम", "सीता", "मोहन"}


def story(id="story", **layers):
    sentences = [["राम", "घर", "गया", "।"], ["सीता", "ने", "राम", "को", "देखा", "।"], ["वह", "हँसी", "।"]]
    return Document.from_sentences(sentences, [[(0, 1), (6, 7)], [(4, 5), (10, 11)]], id=id, **layers)


class NameTagger(Component):
    """Tags three names."""

    kind = "annotator"
    gives = frozenset({"upos"})

    def process(self, document):
        return document.with_layers(upos=["PROPN" if word in NAMES else "X" for word in document.words])


class TaggedNames(Component):
    """Takes each PROPN."""

    kind = "detector"
    needs = frozenset({"upos"})

    def process(self, document):
        tags = document.layers["upos"]
        return document.with_mentions(Mention.of(i, i + 1) for i, tag in enumerate(tags) if tag == "PROPN")


class EveryWord(Component):
    """Takes each word."""

    kind = "detector"

    def process(self, document):
        return document.with_mentions(Mention.of(i, i + 1) for i in range(len(document.words)))


class KeepNames(Component):
    """Keeps three names."""

    kind = "filter"
    usual_detector = "every-word"

    def process(self, document):
        return document.with_mentions(m for m in document.mentions if document.string(m) in NAMES)


class SameString(Component):
    """Links equal strings."""

    kind = "linker"
    usual_detector = "every-word"

    def __init__(self, skip="", shortest="1", device="auto"):
        self.skip, self.shortest, self.device = skip, int(shortest), device

    def process(self, document):
        chains = {}
        for mention in document.mentions:
            chains.setdefault(document.string(mention), []).append(mention)
        return document.with_clusters(chains.values())


class Steps(msgspec.Struct):
    steps: int = 3


class Learner(SameString):
    """Counts steps, with a checkpoint after each."""

    stop_at = None

    def __init__(self, model=None, skip=""):
        self.model, self.skip = model, skip
        self.settings = read_settings(model, "learner", Steps) if model else Steps()

    @classmethod
    def train(cls, job):
        settings = override(Steps(), job.settings)
        checkpoint = job.checkpoints / "step"
        first = int(checkpoint.read_text()) if checkpoint.exists() else 0
        for step in range(first, settings.steps):
            (job.folder / f"step-{step}").touch()
            if step == cls.stop_at:
                raise KeyboardInterrupt
            checkpoint.write_text(str(step + 1))
            job.progress((step + 1) / settings.steps, f"step {step + 1}")
        save_model(job, "learner", settings, "A toy.", {"first_step": first})


TOYS = {
    "name-tagger": "NameTagger",
    "tagged-names": "TaggedNames",
    "every-word": "EveryWord",
    "keep-names": "KeepNames",
    "same": "SameString",
    "learner": "Learner",
}


def install_toys(monkeypatch, **others):
    """Make the toys, `gold` and `others` (name to import string) the only installed components."""
    group = "hcorefkit.components"
    values = {name: f"{__name__}:{cls}" for name, cls in TOYS.items()} | others
    kept = [point for point in registry._installed() if point.group != group or point.name == "gold"]
    points = EntryPoints([*kept, *(EntryPoint(name, value, group) for name, value in values.items())])
    monkeypatch.setattr(registry, "_installed", lambda: points)
