"""A trained model on disk: `config.json`, a model card, and weights that run no code on loading."""

from pathlib import Path
from typing import Any

import msgspec

from hcorefkit.errors import InputError, Place
from hcorefkit.systems.component import Settings, TrainingJob

FORMAT_VERSION = 1
CONFIG = "config.json"
CARD = "README.md"

_REMEDY = "Name a folder that `hcorefkit train` wrote."


class ModelConfig(msgspec.Struct, frozen=True):
    """`component` is the entry point that opens the folder; `results` are figures on the dev data."""

    format_version: int
    component: str
    settings: dict[str, Any]
    results: dict[str, float] = {}


def save_model(
    job: TrainingJob, component: str, settings: msgspec.Struct, about: str, results: dict[str, float]
) -> None:
    """Write the configuration and the card beside the weights in `job.folder`. `about` is a paragraph."""
    write_config(job.folder, ModelConfig(FORMAT_VERSION, component, msgspec.to_builtins(settings), results))
    data = {"train": job.train, "extra (model-labelled or partly annotated)": job.extra, "dev": job.dev}
    lines = [f"# {component}", "", about, "", "| data | documents | words |", "|---|---|---|"]
    lines += [
        f"| {role} | {len(documents):,} | {sum(len(document.words) for document in documents):,} |"
        for role, documents in data.items()
        if documents
    ]
    lines += ["", "| on dev | value |", "|---|---|"]
    lines += [f"| {name} | {value:.4f} |" for name, value in results.items()]
    lines += [
        "",
        f"Seed {job.seed}; the settings are in `{CONFIG}`. Use it with `hcorefkit resolve --system FOLDER`.",
        "",
        "Weights take the terms of their training data. Those trained on the Hindi Dependency Treebank",
        "(LTRC, IIIT Hyderabad), or fine-tuned from hcorefkit's own, are CC BY-NC-SA 4.0.",
    ]
    (job.folder / CARD).write_text("\n".join(lines) + "\n", encoding="utf-8")


def write_config(folder: Path, config: ModelConfig) -> None:
    (folder / CONFIG).write_bytes(msgspec.json.format(msgspec.json.encode(config)) + b"\n")


def read_config(folder: Path) -> ModelConfig:
    if not folder.is_dir():
        raise InputError("no such model folder", _REMEDY, Place(str(folder)))
    place = Place(str(folder / CONFIG))
    try:
        config = msgspec.json.decode((folder / CONFIG).read_text(encoding="utf-8-sig"), type=ModelConfig)
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise InputError(f"not a model configuration: {error}", _REMEDY, place) from None
    if config.format_version > FORMAT_VERSION:
        raise InputError(f"model format {config.format_version} is too new", "Upgrade hcorefkit.", place)
    return config


def read_settings(folder: Path, component: str, schema: type[Settings]) -> Settings:
    """The settings that `component` saved in `folder`.

    A setting that the folder lacks takes its value from the schema's `unrecorded` class variable, if it is
    there, and not today's default: so a model stays as it was trained when a default changes its network.
    """
    config, place = read_config(folder), Place(str(folder / CONFIG))
    if config.component != component:
        raise InputError(f"this is a model of {config.component!r}, not of {component!r}", _REMEDY, place)
    try:
        return msgspec.convert(getattr(schema, "unrecorded", {}) | config.settings, schema)
    except msgspec.ValidationError as error:
        raise InputError(f"bad model settings: {error}", _REMEDY, place) from None
