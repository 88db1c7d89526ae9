"""The SPEC language: `tagger+rules+sieve[off=locative,relative]`."""

import re
from pathlib import Path
from typing import NamedTuple

from hcorefkit.errors import UsageError

_PART = re.compile(
    r'\s*(?P<target>"[^"]+"|[^"+\[\]]+)(?:\[(?P<options>(?:"[^"]*"|[^"\[\]])*)\])?\s*(?P<joint>\+|\Z)'
)
_ITEM = re.compile(r'(?:"[^"]*"|[^",])+')
_OPTION = re.compile(r"\s*([\w-]+)\s*=(.*)", re.DOTALL)
_REMEDY = 'Write NAME or NAME[key=value,...], joined by +, and put "quotes" round a path that has + [ ] or ,.'


class SpecPart(NamedTuple):
    """A component's name or a model folder, with the options in its brackets."""

    target: str
    options: dict[str, str]


def parse_spec(spec: str) -> list[SpecPart]:
    # A lone folder needs no quotes, whatever its name holds.
    if spec and is_folder(spec):
        return [SpecPart(spec, {})]
    parts, position = [], 0
    while (found := _PART.match(spec, position)) and (target := _unquoted(found["target"])):
        parts.append(SpecPart(target, _parse_options(found["options"] or "", target)))
        if not found["joint"]:
            return parts
        position = found.end()
    raise UsageError(f"cannot read the system {spec!r} from character {position + 1}", _REMEDY)


def is_folder(text: str) -> bool:
    try:
        return Path(text).is_dir()
    except OSError:  # a long SPEC is too long a file name
        return False


def _parse_options(text: str, target: str) -> dict[str, str]:
    options: dict[str, str] = {}
    key = None
    for item in filter(str.strip, _ITEM.findall(text)):
        if found := _OPTION.fullmatch(item):
            key = found[1].replace("-", "_")
            if key in options:
                raise UsageError(f"{target} is given {key!r} twice", f"Write {key}=first,second for a list.")
            options[key] = _unquoted(found[2])
        elif key is None:
            raise UsageError(f"the option {item.strip()!r} of {target} has no value", _REMEDY)
        else:
            options[key] += f",{_unquoted(item)}"
    return options


def _unquoted(text: str) -> str:
    return text.strip().replace('"', "")
