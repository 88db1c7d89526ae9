"""Convert, score, benchmark and resolve Hindi coreference.

Names load on first use, so that a command pays only for what it needs. `__init__.pyi` gives their types.
"""

from importlib import import_module
from typing import Any

_MODULES = {
    "benchmarking.runner": ["benchmark", "compare"],
    "benchmarking.storage": ["load_results"],
    "corpus.duplicates": ["duplicate_groups"],
    "corpus.splitting": ["Split", "split"],
    "corpus.statistics": ["Stats", "stats"],
    "corpus.validation": ["Validation", "validate"],
    "diagnostics": ["Diagnostics"],
    "document": ["Document", "EmptyNode", "Entity", "Link", "Mention"],
    "errors": ["DataWarning", "HcorefkitError", "InputError"],
    "formats.base": ["Format", "ReadOptions"],
    "formats.reading": ["read", "stream"],
    "formats.writing": ["write"],
    "scaling.files": ["convert", "resolve_files"],
    "scaling.running": ["Run"],
    "samples": ["sample_path"],
    "evaluation.scoring": ["score"],
    "evaluation.results": ["Scores"],
    "evaluation.metric": ["Figures", "Metric"],
    "evaluation.overlap": ["Overlap"],
    "evaluation.significance": ["paired_bootstrap"],
    "systems.component": ["Component"],
    "systems.functions": ["FunctionComponent"],
    "systems.pipeline": ["Pipeline", "load"],
    "systems.training": ["train"],
    "resolution": ["resolve", "resolve_many", "Resolution"],
    "analysis.analyzing": ["analyze"],
    "views.viewing": ["view"],
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'hcorefkit' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"hcorefkit.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
