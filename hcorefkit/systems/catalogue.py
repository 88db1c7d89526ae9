"""The installed components."""

from collections.abc import Iterable
from typing import NamedTuple

from hcorefkit.errors import HcorefkitError
from hcorefkit.extras import is_installed
from hcorefkit.registry import COMPONENTS
from hcorefkit.systems.assembly import KINDS, component_class


class ComponentInfo(NamedTuple):
    """What `hcorefkit systems` shows. A broken plugin has a name and an `error`, and nothing else."""

    name: str
    kind: str = ""
    description: str = ""
    needs: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()
    gives: tuple[str, ...] = ()
    usual_detector: str | None = None
    extra: str | None = None
    installed: bool = False
    trainable: bool = False
    error: str | None = None


def components() -> list[ComponentInfo]:
    """Every installed component by name, without starting any."""
    return [_describe(name) for name in COMPONENTS.names()]


def _describe(name: str) -> ComponentInfo:
    try:
        cls = component_class(name)
        if cls.kind not in KINDS:
            raise TypeError(f"its kind is {cls.kind!r}")
        return ComponentInfo(
            name,
            cls.kind,
            (cls.__doc__ or "").strip().partition("\n")[0],
            _public(cls.needs),
            _public(cls.uses),
            _public(cls.gives),
            cls.usual_detector if isinstance(cls.usual_detector, str) else None,
            cls.extra,
            cls.extra is None or is_installed(cls.extra),
            cls.is_trainable(),
        )
    except HcorefkitError as error:
        return ComponentInfo(name, error=str(error))
    except (AttributeError, KeyError, TypeError) as error:
        return ComponentInfo(name, error=f"the component {name!r} declares itself wrongly: {error!r}")


def _public(layers: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(layer for layer in layers if not layer.startswith("_")))
