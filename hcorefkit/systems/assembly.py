"""From a SPEC, or a list of parts, to the stages of a pipeline."""

import inspect
import os
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, get_args

from hcorefkit.errors import UnavailableError, UsageError
from hcorefkit.extras import require_extra
from hcorefkit.registry import COMPONENTS
from hcorefkit.systems.component import Component, Kind
from hcorefkit.systems.functions import Function, FunctionComponent
from hcorefkit.systems.model_folder import read_config
from hcorefkit.systems.spec import SpecPart, is_folder, parse_spec
from hcorefkit.systems.stage import Stage

Part = str | os.PathLike[str] | Component | type[Component] | Function
KINDS: tuple[Kind, ...] = get_args(Kind)


def component_class(name: str) -> type[Component]:
    """The installed component called `name`."""
    found = COMPONENTS.load(name)
    if not (isinstance(found, type) and issubclass(found, Component)):
        raise UnavailableError(
            f"the component {name!r} is not a subclass of hcorefkit.Component", "Correct its entry point."
        )
    return found


def assemble(parts: Sequence[Part], device: str | None) -> list[Stage]:
    """The stages in order, with the usual detector where `parts` name none."""
    opened = [stage for part in parts for stage in _open(part, device)]
    if not opened:
        raise UsageError("the system has no part", "Name one from `hcorefkit systems`.")
    stages: list[Stage] = []
    for position, item in enumerate(opened, 1):
        stages.append(item if isinstance(item, Stage) else _wrap(item, stages, position == len(opened)))
    _check_order(stages)
    kinds = {stage.kind for stage in stages}
    if "detector" in kinds or kinds == {"annotator"}:
        return stages
    named = {type(stage.component) for stage in stages} - {FunctionComponent}
    usual = [stage for stage in _usual_detector(stages, device) if type(stage.component) not in named]
    return sorted(usual + stages, key=lambda stage: KINDS.index(stage.component.kind))


def _open(part: Part, device: str | None) -> Sequence[Stage | Function]:
    if isinstance(part, str):
        return [_open_named(piece, device) for piece in parse_spec(part)]
    if isinstance(part, os.PathLike):
        return [_open_folder(Path(part), {}, device)]
    if isinstance(part, Component):
        return [Stage(part.name if isinstance(part, FunctionComponent) else type(part).__name__, part)]
    if isinstance(part, type) and issubclass(part, Component):
        return [_construct(part.__name__, part, {}, device)]
    if not callable(part):
        raise UsageError(f"{part!r} is not part of a system", "Give a SPEC, a Component or a function.")
    return [part]


def _wrap(function: Function, earlier: list[Stage], is_last: bool) -> Stage:
    """A bare function is the linker when last, else the detector if there is none yet, else a filter."""
    detected = any(stage.kind == "detector" for stage in earlier)
    component = FunctionComponent(function, "linker" if is_last else "filter" if detected else "detector")
    return Stage(component.name, component)


def _open_named(part: SpecPart, device: str | None) -> Stage:
    target, options = part
    looks_like_path = os.sep in target or "/" in target
    if target not in COMPONENTS.names() and (looks_like_path or is_folder(target)):
        return _open_folder(Path(target), options, device)
    return _construct(target, component_class(target), options, device)


def _open_folder(folder: Path, options: dict[str, str], device: str | None) -> Stage:
    name = read_config(folder.expanduser()).component
    if "model" in options:
        raise UsageError(f"the folder {folder} is a model already", f"Write {name}[model=FOLDER] or FOLDER.")
    return _construct(name, component_class(name), {**options, "model": str(folder)}, device)


def _construct(name: str, cls: type[Component], options: dict[str, str], device: str | None) -> Stage:
    parameters = inspect.signature(cls).parameters
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    if not takes_any and (unknown := sorted(set(options) - set(parameters))):
        remedy = f"Choose from: {', '.join(parameters)}." if parameters else "It takes none."
        raise UsageError(f"{name} has no option {unknown[0]!r}", remedy)
    if cls.extra:
        require_extra(cls.extra, name)
    arguments: dict[str, Any] = {"device": device} if device and "device" in parameters else {}
    arguments |= options
    if "model" in options:
        arguments["model"] = Path(options["model"]).expanduser()
    try:
        return Stage(name, cls(**arguments))
    except (TypeError, ValueError) as error:
        written = ",".join(f"{key}={value}" for key, value in options.items())
        raise UsageError(f"cannot start {name}[{written}]: {error}", "Check its options.") from error


def _check_order(stages: list[Stage]) -> None:
    for stage in stages:
        if getattr(stage.component, "kind", None) not in KINDS:
            raise UsageError(f"{stage.name} has no known `kind`", f"Set it to one of: {', '.join(KINDS)}.")
    for before, after in pairwise(stages):
        step = KINDS.index(after.component.kind) - KINDS.index(before.component.kind)
        if step < 0 or (step == 0 and after.kind in ("detector", "linker")):
            raise UsageError(
                f"the {after.kind} {after.name!r} cannot follow the {before.kind} {before.name!r}",
                "The order is annotators, one detector, filters, one linker.",
            )


def _usual_detector(stages: list[Stage], device: str | None) -> list[Stage]:
    for stage in reversed(stages):
        if (usual := stage.component.usual_detector) is not None:
            return assemble([usual], device) if usual else []
    name = stages[-1].name
    raise UsageError(f"{name} has no usual detector", f"Name one before it, as in rules+{name}.")
