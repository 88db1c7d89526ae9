"""Small Hindi documents written for this project, in each format, with an imperfect system's response."""

from pathlib import Path

from hcorefkit.errors import UsageError

SAMPLES = {
    "sample.ssf": "gold, token-level SSF with morphology and Paninian dependencies",
    "sample.conllu": "gold, CorefUD",
    "sample.conll": "gold, CoNLL-2012",
    "sample.jsonl": "gold, JSON lines",
    "sample.wl-coref.jsonl": "gold, wl-coref's JSON lines",
    "sample.fastcoref.jsonl": "gold, fastcoref's JSON lines",
    "sample.scorch.json": "gold, scorch's JSON, one document a line",
    "sample.txt": "the first document as raw text",
    "response.conllu": "a response with mistakes, CorefUD",
    "response.conll": "the same response, CoNLL-2012",
    "response.jsonl": "the same response, JSON lines",
}


def sample_path(name: str = "sample.jsonl") -> Path:
    """Where the shipped sample of this name is installed."""
    if name not in SAMPLES:
        raise UsageError(f"unknown sample {name!r}", f"Choose from: {', '.join(SAMPLES)}.")
    return Path(__file__).with_name(name)
