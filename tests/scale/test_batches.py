"""Cutting an input up changes nothing: the plain `write(stream(...))` is the reference."""

import json
import re
import tracemalloc

import pytest

from hcorefkit import Diagnostics, InputError, convert, read, sample_path, stream, write
from hcorefkit.samples import SAMPLES
from support.scale import records

FORMATS = ["jsonl", "wl-coref", "fastcoref", "scorch", "conll2012", "corefud", "ssf", "text", "resolved"]


def assert_as_plain(inputs, tmp_path, to):
    plain, cut = Diagnostics(), Diagnostics()
    write(stream(inputs, diagnostics=plain), tmp_path / "plain", format=to, diagnostics=plain)
    convert(inputs, tmp_path / "cut", to=to, diagnostics=cut)
    assert (tmp_path / "cut").read_bytes() == (tmp_path / "plain").read_bytes()
    assert sorted(cut.summary().splitlines()) == sorted(plain.summary().splitlines())


@pytest.mark.parametrize("to", FORMATS)
def test_every_sample_twice_over_in_every_format(to, tmp_path, small_batches):
    assert_as_plain([sample_path(name) for name in SAMPLES] * 2, tmp_path, to)


def unnamed(name):
    text = sample_path(name).read_text()
    return re.sub(r'"doc_key": "\w+", |(?<=# newdoc) id = \w+', "", text)


def laid_out(indent):
    objects = (
        json.loads(line) | {"x": [{"a": 1}, {"b": 2}]} for line in unnamed("sample.jsonl").splitlines()
    )
    return "\n".join(json.dumps(each, indent=indent) for each in objects)


def declared_once():
    first, declaration, rest = unnamed("sample.conllu").partition("# global.Entity = eid-etype-head-other\n")
    assert declaration
    return first + declaration.replace("etype", "kind") + rest.replace(declaration, "")


LAYOUTS = {
    "unnamed JSON": lambda: unnamed("sample.jsonl"),
    "JSON without line ends": lambda: unnamed("sample.jsonl").replace("\n", "", 1) * 2,
    "indented JSON": lambda: laid_out(2),
    "JSON with lines but no indent": lambda: laid_out(0),
    "a JSON array": lambda: "[\n" + ",\n".join(unnamed("sample.jsonl").splitlines()) + "\n]",
    "one declaration": declared_once,
    "comments before newdoc": lambda: unnamed("sample.conllu").replace("# newdoc", "# a\n\n# b\n# newdoc"),
    "comments before begin": lambda: sample_path("sample.conll").read_text().replace("#begin", "# a\n#begin"),
    "no end lines": lambda: sample_path("sample.conll").read_text().replace("#end document\n", ""),
    "an XML declaration": lambda: '<?xml version="1.0"?>\n' + sample_path("sample.ssf").read_text(),
    "wrappers without ids": lambda: re.sub(r"(<document id=)[^\s>]+", r'\1""', unnamed("sample.ssf")),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("saved", ["plain", "windows", "joined"])
def test_each_layout_is_cut_where_its_reader_would(layout, saved, tmp_path, small_batches, monkeypatch):
    monkeypatch.setattr("hcorefkit.formats.source.BLOCK_BYTES", 700)
    text = LAYOUTS[layout]()
    marked = "\ufeff" + text.replace("\n", "\r\n")
    (path := tmp_path / "input").write_bytes(
        {"plain": text, "windows": marked, "joined": f"{marked}\r\n{marked}"}[saved].encode()
    )
    for to in {"corefud", read(path, diagnostics=Diagnostics())[0].origin.format}:
        assert_as_plain(path, tmp_path, to)


def test_a_large_file_without_boundaries_is_streamed(tmp_path, monkeypatch):
    monkeypatch.setattr("hcorefkit.formats.source.BLOCK_BYTES", 700)
    monkeypatch.setattr("hcorefkit.scaling.batches.WHOLE_FILE_BYTES", 1)
    text = re.sub(r"</?document.*\n", "", sample_path("sample.ssf").read_text())
    (path := tmp_path / "bare.ssf").write_text(text.replace("<fs ", "<fs odd ", 40))
    assert_as_plain(path, tmp_path, "corefud")
    path.write_text(text + "<Sentence id='1'>\nbroken\n")
    run = convert(path, tmp_path / "out.jsonl", keep_going=True, diagnostics=Diagnostics())
    assert (run.documents, len(run.failures)) == (3, 1)


@pytest.mark.parametrize("name", ["sample.jsonl", "sample.conll", "sample.conllu", "sample.ssf"])
def test_an_error_in_a_late_piece_has_its_own_line(name, tmp_path, small_batches):
    lines = sample_path(name).read_text().splitlines()
    row = max(number for number, line in enumerate(lines) if "।" in line and not line.startswith("#"))
    lines[row] = lines[row][:2]
    (path := tmp_path / name).write_text("\n".join(lines) + "\n")
    with pytest.raises(InputError) as plain:
        read(path)
    with pytest.raises(InputError) as cut:
        convert(path, tmp_path / "out.jsonl")
    assert cut.value.place == plain.value.place
    assert cut.value.cause.startswith(plain.value.cause)


def test_memory_does_not_grow_with_the_input(tmp_path):
    def peak(count):
        (path := tmp_path / "in.jsonl").write_text(records(count, sentences=100))
        tracemalloc.start()
        convert(path, tmp_path / "out.jsonl")
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(400) < 1.5 * peak(40)
