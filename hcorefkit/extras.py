"""Optional dependencies, and what to tell a user who lacks one."""

from importlib.util import find_spec

from hcorefkit.errors import UnavailableError

_MODULES = {
    "neural": ("torch", "transformers", "onnx", "onnxruntime"),
    "vectors": ("gensim",),
    "plots": ("matplotlib",),
    "spacy": ("spacy",),
    "ray": ("ray",),
}


def is_installed(extra: str) -> bool:
    return all(find_spec(module) for module in _MODULES.get(extra, ()))


def require_extra(extra: str, user: str) -> None:
    """Raise unless `extra` is installed. `user` names what needs it."""
    if not is_installed(extra):
        raise UnavailableError(
            f"{user} needs the extra {extra!r}, which is not installed",
            f'Run: pip install ".[{extra}]" in your copy of hcorefkit.',
        )
