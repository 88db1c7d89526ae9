import json

import pytest

import hcorefkit
from hcorefkit.samples import SAMPLES, sample_path
from support.ssf import sentence


def faults_of(tmp_path, text):
    path = tmp_path / "input"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return [(fault.place.line, fault.severity, fault.kind) for fault in hcorefkit.validate(path).faults]


def conll(name, *cells):
    rows = "".join(f"{name}\t0\t{number}\tक\t{cell}\n" for number, cell in enumerate(cells))
    return f"#begin document ({name}); part 000\n{rows}\n#end document\n"


@pytest.mark.parametrize("name", [name for name in SAMPLES if name != "sample.txt"])
def test_the_samples_are_valid(run, name):
    result = run("validate", sample_path(name))
    assert (result.exit_code, result.stdout) == (0, "")
    assert "documents: 3, faults: 0" in result.stderr


def test_ssf_goes_on_within_a_document(tmp_path):
    text = sentence("क NN odd", "ख NN", "ग NN", "घ NN cref='i1%1:t1'").replace("2\t", "").replace("3\t", "")
    assert [line for line, _, _ in faults_of(tmp_path, text)] == [2, 3, 4, 5]


def test_conll_goes_on_at_the_next_document(tmp_path):
    text = conll("a", "(1") + conll("b", "-", "(1)|(2)", "(3)|(3)") + conll("c", "-", "4)") + conll("b", "-")
    assert faults_of(tmp_path, text) == [
        (2, "error", "a mention of chain 1 opens but is never closed"),
        (7, "damage", "span in two chains"),
        (8, "damage", "span repeated in its chain"),
        (13, "error", "a mention of chain 4 closes but was never opened"),
        (16, "damage", "document id used before"),
    ]


def test_jsonl_goes_on_at_the_next_line(tmp_path):
    lines = [
        b'{"doc_key": "a", "sentences": [["x"]], "clusters": [[[0, 5]]]}',
        b'{"doc_key": "b", "sentences": [["x"]], "clusters": []}',
        b'{"doc_key": "c", oops}',
        b'{"doc_key": "\xff", "sentences": [["x"]], "clusters": []}',
    ]
    faults = faults_of(tmp_path, b"\n".join(lines))
    assert [(line, severity) for line, severity, _ in faults] == [(1, "error"), (3, "error"), (4, "error")]
    assert "at line 3" in faults[1][2]


def test_corefud_keeps_its_declaration_and_checks_trees(tmp_path):
    def document(name, *rows):
        lines = (f"{n}\tक\t_\tX\t_\t_\t{head}\tdep\t_\t{misc}\n" for n, (head, misc) in enumerate(rows, 1))
        return f"# newdoc id = {name}\n{''.join(lines)}\n"

    text = "# global.Entity = etype-eid\n" + document("a", (0, "Entity=(x-e1"))
    text += document("b", (0, "Entity=(x-e2)(x-e3)"), (3, "_"), (2, "_"), (0, "_"))
    assert [(line, kind) for line, _, kind in faults_of(tmp_path, text)][1:] == [
        (6, "span in two chains"),
        (7, "dependency cycle"),
        (9, "sentence with several roots"),
    ]


@pytest.mark.parametrize(
    ("text", "kind"),
    [("\n", "file without a document"), ("सादा पाठ।\n", "the file is in no annotated format")],
)
def test_a_file_without_annotation_is_not_valid(tmp_path, text, kind):
    assert faults_of(tmp_path, text) == [(1, "error", kind)]


def test_the_command_lists_each_file_and_prints_no_control_character(run, tmp_path):
    (tmp_path / "a.conll").write_text(conll("a", "(1"), "utf-8")
    (tmp_path / "b.ssf").write_text(sentence("क NN \x1b[2J"), "utf-8")
    result = run("validate", tmp_path)
    assert result.exit_code == 1
    assert [line.split(": ")[0] for line in result.stdout.splitlines()] == [
        f"{tmp_path / 'a.conll'}:2",
        f"{tmp_path / 'b.ssf'}:2",
    ]
    assert "\\x1b" in result.stdout
    report = json.loads(run("validate", "-", "--json", stdin=conll("a", "(1")).stdout)
    assert (report["ok"], report["faults"][0]["file"], report["faults"][0]["line"]) == (False, "<stdin>", 2)
