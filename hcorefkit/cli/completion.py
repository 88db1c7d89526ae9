"""What the Tab key offers for a parameter's value.

click offers nothing for a plain string, and its scripts turn the shell's own completion of file names off.
"""

from collections.abc import Callable, Iterable

import click
from click.shell_completion import CompletionItem
from click.types import StringParamType

from hcorefkit.registry import COMPONENTS, FORMATS, METRICS
from hcorefkit.samples import SAMPLES

#: By the parameter's name. Any other string is taken for a path.
_CHOICES: dict[str | None, Callable[[], Iterable[str]]] = {
    "input_format": FORMATS.names,
    "output_format": FORMATS.names,
    "extra_metrics": METRICS.names,
    "component": COMPONENTS.names,
    "name": SAMPLES.keys,
    "device": lambda: ("auto", "cpu", "cuda"),
}
_SPECS = ("spec", "systems")


class _Completed(StringParamType):
    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        if param.name in _CHOICES:
            return _starting_with(incomplete, _CHOICES[param.name]())
        if param.name in _SPECS:
            earlier = incomplete[: incomplete.rfind("+") + 1]
            specs = _starting_with(incomplete, (earlier + name for name in COMPONENTS.names()))
            return specs or [CompletionItem(incomplete, type="dir")]
        return [CompletionItem(incomplete, type="file")]


def _starting_with(incomplete: str, values: Iterable[str]) -> list[CompletionItem]:
    return [CompletionItem(value) for value in values if value.startswith(incomplete)]


def add_completions(command: click.Command) -> None:
    for parameter in command.params:
        if parameter.type is click.STRING:
            parameter.type = _Completed()
