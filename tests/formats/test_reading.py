import gzip
import shutil

import pytest

from hcorefkit import Diagnostics, Document, Format, InputError, read, sample_path
from hcorefkit.errors import DataWarning, UsageError
from hcorefkit.formats import detection, source
from support.formats import essence

RECORD = '{"doc_key": "%s", "sentences": [["राम", "आया"]], "clusters": []}\n'
FORMATS = {
    "sample.ssf": "ssf",
    "sample.conll": "conll2012",
    "sample.conllu": "corefud",
    "sample.jsonl": "jsonl",
    "sample.wl-coref.jsonl": "wl-coref",
    "sample.fastcoref.jsonl": "fastcoref",
    "sample.scorch.json": "scorch",
}


@pytest.mark.parametrize(("name", "format"), FORMATS.items())
def test_each_sample_is_told_by_content_and_has_the_same_chains(name, format, tmp_path):
    documents = read(shutil.copy(sample_path(name), tmp_path / "misnamed.txt"))
    assert {document.origin.format for document in documents} == {format}
    assert essence(documents) == essence(read(sample_path("sample.jsonl")))


@pytest.mark.parametrize("name", FORMATS)
def test_block_boundaries_change_nothing(name, monkeypatch):
    expected = read(sample_path(name))
    for size in (1, 7, 300):
        monkeypatch.setattr(source, "BLOCK_BYTES", size)
        documents = read(sample_path(name), format=FORMATS[name])
        assert essence(documents) == essence(expected)
        assert [d.place for d in documents] == [d.place for d in expected]


def test_a_folder_is_read_in_sorted_order_without_its_clutter(tmp_path):
    (tmp_path / "b").mkdir()
    for name in ("c", "a", "b/z", ".hidden", "a~"):
        (tmp_path / name).write_text(RECORD % name)
    (tmp_path / "README.md").write_text("About the corpus.")
    (tmp_path / "empty").touch()
    (tmp_path / "b" / "up").symlink_to(tmp_path)
    diagnostics = Diagnostics()
    assert [d.id for d in read(tmp_path, diagnostics=diagnostics)] == ["a", "b/z", "c"]
    assert "README.md" in diagnostics.summary()
    assert diagnostics.damage_counts == {"file without a document": 1}


def test_stray_text_among_annotated_files_is_refused(tmp_path):
    (tmp_path / "a.jsonl").write_text(RECORD % "a")
    (tmp_path / "notes").write_text("Ask about the second article.")
    with pytest.raises(InputError, match="notes: plain text lies in one folder with annotated"):
        read(tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        "{'doc_key': 'a', 'sentences': []}",
        '["राम", "आया"]',
        "d\t0\t0\tराम\t(0)\nd\t0\t1\tआया\t-\n",
        "d 0 0 राम (0)\nd 0 1 आया -\n",
        "1 राम _ _ _ _ 0 root _ _\n",
        "राम\tNNP\nआया\tVM\n",
        "<html><p>राम आया।</p></html>",
        "id,text\n1,राम आया।\n",
    ],
)
def test_damaged_structure_is_not_read_as_text(text, tmp_path):
    (path := tmp_path / "input").write_text("\n" + text)
    with pytest.raises(InputError, match=r"input:2: this looks like .*--from"):
        read(path)
    assert read(path, format="text")[0].words


@pytest.mark.parametrize(
    "text",
    [
        "राम आया।\n",
        "# शीर्षक\n\nराम आया।",
        "[संपादकीय] राम आया।",
        "1.\tराम आया।\n2.\tवह गया।\n",
        "\tराम\n\tआया",
    ],
)
def test_prose_is_text(text, tmp_path):
    (path := tmp_path / "input").write_text(text)
    assert read(path)[0].origin.format == "text"


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ((RECORD % "a").encode() * 2000 + b"caf\xe9\n", 2001),
        ((RECORD % "a").encode("utf-16"), 1),
        ((RECORD % "a").encode("utf-16-le"), 1),
        (gzip.compress(b"{}"), 1),
    ],
    ids=["latin-1", "utf-16", "utf-16 without a mark", "gzip"],
)
def test_other_encodings_get_line_and_remedy(content, line, tmp_path):
    (path := tmp_path / "input").write_bytes(content)
    with pytest.raises(InputError, match=rf"input:{line}: .*Save it as UTF-8"):
        read(path)


def test_an_overlong_line_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "MAX_LINE_BYTES", 1 << 20)
    (path := tmp_path / "input").write_text("x\n" + "x" * (2 << 20))
    with pytest.raises(InputError, match="input:2: a line is longer than 1 MB"):
        read(path)


def test_missing_and_empty_inputs_and_wrong_options(tmp_path):
    with pytest.raises(InputError, match="nothing: no such file"):
        read(tmp_path / "nothing")
    with pytest.raises(InputError, match="the input is empty"):
        read(tmp_path)
    with pytest.raises(UsageError, match="unknown format 'conl'"):
        read(sample_path(), format="conl")
    with pytest.raises(UsageError, match="clusters='pred'"):
        read(sample_path(), clusters="pred")


def test_damage_is_a_warning_without_a_collector(tmp_path):
    (path := tmp_path / "input").write_text("#begin document (d)\nd 0 0 राम (0)\n")
    with pytest.warns(DataWarning, match="without '#end document'"):
        assert read(path)[0].clusters == [[(0, 1)]]


def test_a_plugin_is_told_by_content_and_a_broken_one_is_passed_over(tmp_path, monkeypatch):
    class Broken(Format):
        def recognises(self, head):
            raise ValueError("no")

    class Words(Format):
        name = "words"

        def recognises(self, head):
            return head.startswith("WORDS")

        def read(self, source, options, diagnostics):
            yield Document.from_sentences([list(source.lines())[1:]])

    formats = {"broken": Broken(), "text": detection.format_named("text"), "words": Words()}
    monkeypatch.setattr(detection.FORMATS, "names", lambda: list(formats))
    monkeypatch.setattr(detection, "format_named", formats.get)
    (path := tmp_path / "input").write_text("WORDS\nनई दिल्ली\n")
    with pytest.warns(DataWarning, match="'broken' failed"):
        assert read(path)[0].words == ("नई दिल्ली",)
