import json
import shutil

import pytest

from hcorefkit import Diagnostics, Document, read, sample_path, write
from hcorefkit.errors import DataWarning
from hcorefkit.samples import SAMPLES
from support.formats import essence


@pytest.mark.parametrize(
    ("extension", "format"),
    [("jsonl", "jsonl"), ("CONLLU", "corefud"), ("conll", "conll2012"), ("ssf", "ssf")],
)
def test_the_extension_chooses_the_format(extension, format, run, tmp_path):
    output = tmp_path / "new" / f"out.{extension}"
    assert run("convert", sample_path(), "-o", output).exit_code == 0
    assert read(output)[0].origin.format == format
    assert essence(read(output)) == essence(read(sample_path()))


def test_a_pipe_gets_json_and_the_losses_go_to_stderr(run):
    result = run("convert", "-", stdin=sample_path("sample.conllu").read_bytes())
    assert [json.loads(line)["doc_key"] for line in result.stdout.splitlines()] == [
        "library",
        "match",
        "bridge",
    ]
    assert "lost: 34 mention heads" in result.stderr
    assert "lost: 1 groups' split antecedents" in result.stderr
    assert "lost: 105 values of the upos layer" in result.stderr


@pytest.mark.parametrize("name", [name for name in SAMPLES if not name.endswith(".txt")])
def test_a_sample_converts_to_its_own_format_unchanged(name, run):
    result = run("convert", sample_path(name), "--to", read(sample_path(name))[0].origin.format)
    assert result.stdout == sample_path(name).read_text()
    assert "lost" not in result.stderr


def test_a_failure_leaves_the_old_output(run, tmp_path):
    (broken := tmp_path / "broken").write_text(sample_path().read_text() + '{"doc_key": "cut')
    (output := tmp_path / "out.conllu").write_text("old")
    result = run("convert", broken, "-o", output)
    assert result.exit_code == 1
    assert "broken:4: the record that starts here is not JSON" in result.stderr
    assert output.read_text() == "old"
    assert sorted(tmp_path.iterdir()) == [broken, output]


def test_an_input_is_never_the_output(run, tmp_path):
    path = shutil.copy(sample_path("sample.conllu"), tmp_path / "a.jsonl")
    (link := tmp_path / "link.jsonl").symlink_to(path)
    for source, output in [(path, path), (path, link), (tmp_path, path)]:
        assert "the output is also an input" in run("convert", source, "-o", output).stderr
    assert path.read_text() == sample_path("sample.conllu").read_text()


def test_an_unknown_extension_is_refused(run, tmp_path):
    result = run("convert", sample_path(), "-o", tmp_path / "out.docx")
    assert result.exit_code == 1
    assert ".conllu" in result.stderr and "--to" in result.stderr


@pytest.mark.parametrize("name", ["sample.jsonl", "sample.conll", "sample.conllu", "sample.wl-coref.jsonl"])
def test_repeated_ids_are_numbered_or_with_strict_refused(name, run, tmp_path):
    path, output = sample_path(name), tmp_path / "out"
    arguments = ("convert", path, path, "-o", output, "--to", read(path)[0].origin.format)
    assert run(*arguments, "--strict").exit_code == 1
    assert "library is written as library_2" in run(*arguments).stderr
    assert [d.id for d in read(output)] == ["library", "match", "bridge", "library_2", "match_2", "bridge_2"]


def test_write_takes_one_document_and_warns_of_losses(tmp_path):
    document = Document.from_sentences([["राम", "आया"]], [[(0, 1)]], lemma=["राम", ""])
    with pytest.warns(DataWarning, match="lost: 1 values of the lemma layer"):
        write(document, tmp_path / "out.jsonl")
    assert essence(read(tmp_path / "out.jsonl", diagnostics=Diagnostics(strict=True))) == essence([document])


def test_the_sample_command(run):
    assert [line.split()[0] for line in run("sample").stdout.splitlines()] == list(SAMPLES)
    assert run("sample", "sample.txt").stdout == sample_path("sample.txt").read_text()
    assert run("sample", "sample.ssf", "--path").stdout.strip() == str(sample_path("sample.ssf"))
    assert "Choose from: sample.ssf" in run("sample", "../document.py").stderr
