import json
import os
import subprocess
import sys

import pytest

from hcorefkit import load, read, sample_path, score, write
from support.components import install_toys, story

TEXT = "राम घर गया। उसने खाना खाया।"
PROGRAM = [sys.executable, "-c", "from hcorefkit.cli.main import main; main()"]


def test_text_in_jsonl_out_with_nothing_else_said(run):
    result = run("resolve", "-", stdin=TEXT)
    assert (result.exit_code, result.stderr) == (0, "")
    assert json.loads(result.stdout)["clusters"] == [[[0, 0], [4, 4]]]


@pytest.mark.parametrize("format", ["corefud", "conll2012", "ssf", "wl-coref"])
def test_what_the_system_made_is_not_reported_lost(run, format):
    assert "lost" not in run("resolve", "-", "--to", format, stdin=TEXT).stderr


def test_what_the_input_had_is_reported_lost(run):
    assert "values of the karaka layer" in run("resolve", sample_path("sample.ssf")).stderr


@pytest.mark.parametrize("source", ["sample.ssf", "sample.conllu", "sample.conll", "sample.jsonl"])
@pytest.mark.parametrize("extension", [".ssf", ".conllu", ".conll", ".jsonl"])
def test_predictions_replace_gold_in_every_format(run, tmp_path, monkeypatch, source, extension):
    install_toys(monkeypatch)
    output = tmp_path / f"out{extension}"
    assert run("resolve", sample_path(source), "-o", output, "--system", "same").exit_code == 0
    for document in read(output):
        chains = {}
        for index, word in enumerate(document.words):
            chains.setdefault(word, []).append((index, index + 1))
        assert sorted(document.clusters) == [chain for chain in chains.values() if len(chain) > 1]


def test_singletons_and_failures(run, tmp_path, monkeypatch):
    install_toys(monkeypatch)
    source, output = tmp_path / "story.jsonl", tmp_path / "out.jsonl"
    write(story(), source)
    result = run("resolve", source, "--system", "keep-names+same", "--singletons", "keep")
    assert json.loads(result.stdout)["clusters"] == [[[0, 0], [6, 6]], [[4, 4]]]
    result = run("resolve", source, "--system", "tagged-names+same", "-o", output)
    assert result.exit_code == 1
    assert "story.jsonl:1: tagged-names needs the layer 'upos'" in result.stderr
    result = run("resolve", "-", "--system", "gold+same", "-o", output, stdin=TEXT)
    assert "no mentions for `gold`" in result.stderr
    assert not output.exists()


@pytest.mark.parametrize("linker", ["sieve", "lite"])
@pytest.mark.parametrize("detector", ["gold", "rules", "lite-mentions"])
def test_any_detector_works_with_any_linker_from_bare_words(detector, linker):
    def short(document):
        return [mention for mention in document.mentions if mention.end - mention.start < 4]

    assert (
        score(sample_path(), load(["tagger", detector, short, linker]).run(read(sample_path()))).conll > 0.3
    )


def test_a_pipeline_takes_text():
    system = load("lite")
    one, (many,) = system(TEXT), system.pipe([TEXT])
    assert one.document.clusters == many.document.clusters == [[(0, 1), (4, 5)]]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_hears_of_neural_once(tmp_path):
    def said(*options):
        reader, terminal = os.openpty()
        environment = {**os.environ, "HCOREFKIT_CACHE": str(tmp_path / "cache")}
        command = [*PROGRAM, "resolve", sample_path("sample.txt"), *options]
        subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, stderr=terminal, check=True)
        os.write(terminal, b".")
        text = os.read(reader, 4096).decode()
        os.close(terminal)
        os.close(reader)
        return "--system neural" in text

    assert [said("--system", "lite"), said(), said()] == [False, True, False]


def test_a_broken_plugin_is_reported_and_breaks_nothing_else(run, monkeypatch):
    install_toys(
        monkeypatch, absent="no_such_module:Linker", odd="json:loads", kindless="hcorefkit:Component"
    )
    result = run("systems")
    rows = {line.split()[0]: line.split() for line in result.stdout.splitlines()}
    assert result.exit_code == 0
    assert rows["tagged-names"][1:] == ["detector", "upos", "no", "Takes", "each", "PROPN."]
    assert rows["learner"][1:4] == ["linker", "words", "yes"]
    assert [line.split("'")[1] for line in result.stderr.splitlines()] == ["absent", "kindless", "odd"]
    described = {info["name"]: info for info in json.loads(run("systems", "--json").stdout)}
    assert described["name-tagger"]["gives"] == ["upos"]
    assert "no_such_module" in described["absent"]["error"]
    assert run("resolve", sample_path(), "--system", "same").exit_code == 0
    assert "failed to load" in run("resolve", sample_path(), "--system", "absent").stderr
    assert "Put name-tagger first" in run("resolve", sample_path(), "--system", "tagged-names").stderr


def test_a_missing_extra_is_listed_and_explained(run, monkeypatch):
    install_toys(monkeypatch)
    monkeypatch.setattr("support.components.SameString.extra", "neural")
    monkeypatch.setattr("hcorefkit.extras.find_spec", lambda name: None)
    assert "neural (missing)" in run("systems").stdout
    assert "same needs the extra 'neural'" in run("resolve", sample_path(), "--system", "same").stderr
