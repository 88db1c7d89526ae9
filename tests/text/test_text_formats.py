import pytest

from hcorefkit import Diagnostics, Document, InputError, read, write
from hcorefkit.errors import UsageError

TEXT = "शीर्षक\n\nराम  घर गया।\nउसने खाना खाया।\n"
ANNOTATED = Document.from_sentences([["राम", "गया", "।"], ["उसने", "खाया", "।"]], [[(0, 1), (3, 4)]])


@pytest.mark.parametrize("saved", [TEXT, "\ufeff" + TEXT.replace("\n", "\r\n")])
def test_a_file_is_one_document_and_is_written_back(tmp_path, saved):
    (tmp_path / "story.txt").write_bytes(saved.encode())
    (document,) = read(tmp_path / "story.txt")
    assert (document.id, document.text, len(document.sentences)) == ("story", TEXT, 3)
    write(document, tmp_path / "copy.txt")
    assert (tmp_path / "copy.txt").read_bytes() == TEXT.encode()


def test_a_folder_and_standard_input(tmp_path, run):
    for name in "ba":
        (tmp_path / f"{name}.txt").write_text(f"{name} आया।", encoding="utf-8")
    assert [document.id for document in read(tmp_path)] == ["a", "b"]
    result = run("convert", tmp_path, "-o", "-", "--to", "text")
    assert result.stdout == "a आया।\n\nb आया।\n"
    assert "1 document boundaries" in result.stderr
    assert run("convert", "-", "-o", "-", "--to", "text", stdin=TEXT).stdout == TEXT


def test_words_are_written_as_running_text_and_the_loss_is_counted(tmp_path):
    diagnostics = Diagnostics()
    write(ANNOTATED, tmp_path / "out.txt", diagnostics=diagnostics)
    assert (tmp_path / "out.txt").read_text(encoding="utf-8") == "राम गया। उसने खाया।\n"
    assert diagnostics.losses == {"mentions": 2}


def test_resolved_uses_the_chains_of_a_file(tmp_path, run):
    write(ANNOTATED, tmp_path / "gold.jsonl")
    assert (
        run("convert", tmp_path / "gold.jsonl", "-o", "-", "--to", "resolved").stdout
        == "राम गया। राम ने खाया।\n"
    )


def test_resolved_says_when_there_are_no_chains(run):
    result = run("convert", "-", "-o", "-", "--to", "resolved", stdin=TEXT)
    assert result.stdout == TEXT
    assert "hcorefkit resolve" in result.stderr


def test_what_cannot_be_done_is_refused(tmp_path):
    with pytest.raises(InputError, match="has no words"):
        write(Document("d", ["_"], [(0, 1)], has_words=False), tmp_path / "out.txt")
    (tmp_path / "in.txt").write_text(TEXT, encoding="utf-8")
    with pytest.raises(UsageError, match="only be written"):
        read(tmp_path / "in.txt", format="resolved")
