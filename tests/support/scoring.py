"""Small inputs for the scoring tests, and checks on what comes back."""

import pytest

from hcorefkit import Diagnostics, score


def conll(text, name="mela", part="000"):
    """A CoNLL-2012 document from `word` or `word/cell` items, one sentence a line."""
    lines = [f"#begin document ({name}); part {part}"]
    for sentence in text.strip().split("\n"):
        for index, item in enumerate(sentence.split()):
            word, _, cell = item.partition("/")
            lines.append("\t".join([name, "0", str(index), word, *"------*", cell or "-"]))
        lines.append("")
    return "\n".join([*lines, "#end document\n"])


def conllu(text, name="mela"):
    """A CorefUD document from `word/brackets` items, one sentence a line. `∅deps/brackets` is an empty node.

    Brackets are short: `(e1-2` opens a mention of e1 whose head is its second node.
    """
    lines = [f"# newdoc id = {name}", "# global.Entity = eid-head"]
    for number, sentence in enumerate(text.strip().split("\n"), 1):
        lines.append(f"# sent_id = {name}-{number}")
        words = empties = 0
        for item in sentence.split():
            word, _, brackets = item.partition("/")
            misc = f"Entity={brackets}" if brackets else "_"
            if word.startswith("∅"):
                empties += 1
                lines.append("\t".join([f"{words}.{empties}", *"_______", word[1:] or "_", misc]))
            else:
                words, empties = words + 1, 0
                lines.append("\t".join([str(words), word, *"____", "0", "root", "_", misc]))
        lines.append("")
    return "\n".join(lines) + "\n"


def save(folder, gold, response):
    paths = folder / "gold", folder / "response"
    for path, text in zip(paths, (gold, response), strict=True):
        path.write_text(text, encoding="utf-8")
    return paths


def quiet_score(gold, response, **options):
    return score(gold, response, diagnostics=Diagnostics(), **options)


def assert_metrics(found, expected, label=""):
    """`found` and `expected` are in the shape of `--json`'s metrics."""
    for metric, figures in expected.items():
        assert {key: found[metric][key] for key in figures} == pytest.approx(figures, abs=1e-9), (
            label,
            metric,
        )
