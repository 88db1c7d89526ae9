import json
import re
import shutil

import pytest

from hcorefkit import Diagnostics, InputError, convert, read, sample_path
from support.scale import ids, records

DAMAGE = {
    "sample.jsonl": lambda text: text.replace('"match", ', '"match", "clusters": [[[0, 1],\n', 1),
    "sample.conll": lambda text: text.replace(
        "(match); part 000\n", "(match); part 000\nmatch\t0\t0\tक\t(9\n"
    ),
    "sample.conllu": lambda text: text.replace("# newdoc id = match\n", "# newdoc id = match\n1\tक\n\n"),
    "sample.ssf": lambda text: text.replace('"match">\n', '"match">\n1\tक\tNN\n'),
}


@pytest.mark.parametrize("name", DAMAGE)
def test_a_bad_document_stops_the_run_and_is_named(name, run, tmp_path):
    (path := tmp_path / name).write_text(DAMAGE[name](sample_path(name).read_text()))
    result = run("convert", path, "-o", tmp_path / "out.jsonl")
    assert result.exit_code == 1
    assert f"{path}:" in result.stderr and "document match" in result.stderr
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("name", DAMAGE)
@pytest.mark.parametrize("bad_byte", [False, True])
def test_keep_going_writes_the_later_documents_of_the_file(name, bad_byte, run, tmp_path):
    text = sample_path(name).read_text()
    damaged = text.encode().replace(b"match", b"ma\xfftch") if bad_byte else DAMAGE[name](text).encode()
    (path := tmp_path / name).write_bytes(damaged)
    result = run("convert", path, "--keep-going")
    whole = run("convert", sample_path(name)).stdout.splitlines()
    assert (result.exit_code, result.stdout.splitlines()) == (1, [whole[0], whole[2]])
    assert f"bad: {path}:" in result.stderr


def test_each_bad_line_is_listed_alike_by_workers(run, tmp_path):
    lines = records(8).splitlines()
    lines[0], lines[2], lines[4] = lines[0][:18], "oops", lines[4].replace("[]", "[[[0, 99]]]")
    lines[5] = lines[5][:40]
    (path := tmp_path / "in.jsonl").write_text("\n".join(lines))
    alone, two = (run("convert", path, "--keep-going", *jobs) for jobs in ([], ["--jobs", 2]))
    assert (two.exit_code, two.stdout, two.stderr) == (1, alone.stdout, alone.stderr)
    assert ids(alone.stdout) == ["d1", "d3", "d6", "d7"]
    assert [line.split(":")[2] for line in alone.stderr.splitlines()[:-1]] == ["1", "3", "5", "6"]
    assert alone.stderr.endswith("documents left out: 4; written: 4\n")


def test_bad_files_in_a_folder(tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "a.jsonl").write_text(records(1))
    (folder / "b.jsonl").write_text(records(1), "utf-16")
    (folder / "c.conllu").write_text("nonsense")
    (folder / "d.txt").write_text("एक टिप्पणी")
    shutil.copy(sample_path(), folder / "e.jsonl")
    run = convert(folder, tmp_path / "out.jsonl", keep_going=True)
    assert (run.ok, run.documents) == (False, 4)
    assert [failure.place.path for failure in run.failures] == sorted(map(str, folder.iterdir()))[1:4]
    (folder / "d.txt").rename(folder / "0.txt")
    with pytest.raises(InputError, match=r"0\.txt: plain text lies in one folder"):
        convert(folder, tmp_path / "out.jsonl", keep_going=True)


def test_where_the_rest_of_a_file_is_lost_the_message_says_so(run):
    objects = [json.loads(line) for line in records(3).splitlines()]
    objects[1]["sentences"] = 5
    result = run("convert", "-", "--keep-going", stdin=json.dumps(objects))
    assert ids(result.stdout) == ["d0"]
    assert "later documents of this file were not read" in result.stderr


LAYOUTS = {
    "array": lambda objects: json.dumps(objects, indent=1),
    "indented": lambda objects: "".join(f" {json.dumps(each)}\n" for each in objects),
    "CR": lambda objects: "\r".join(map(json.dumps, objects)),
    "commas": lambda objects: ",".join(map(json.dumps, objects)),
    "dumped in turn": lambda objects: "".join(json.dumps(each, indent=1) for each in objects),
}


def assert_written_or_reported(result, written):
    if ids(result.stdout) != written:
        assert re.search("Any later documents .* were not read", result.stderr)
        assert "documents left out: at least 1;" in result.stderr


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("bad", [0, 1])
def test_no_layout_of_json_loses_documents_silently(layout, bad, run):
    objects = [json.loads(line) for line in records(3).splitlines()]
    objects[bad]["sentences"] = 5
    result = run("convert", "-", "--keep-going", stdin=LAYOUTS[layout](objects))
    assert_written_or_reported(result, [f"d{number}" for number in range(3) if number != bad])


@pytest.mark.parametrize("name", DAMAGE)
@pytest.mark.parametrize("bad_is_first", [False, True])
def test_cr_line_ends_lose_no_documents_silently(name, bad_is_first, run):
    text = DAMAGE[name](sample_path(name).read_text())
    if bad_is_first:
        text = text[text.rindex("\n", 0, text.index("match")) + 1 :]
    result = run("convert", "-", "--keep-going", stdin=text.replace("\n", "\r").encode())
    assert_written_or_reported(result, ["library", "bridge"][bad_is_first:])


def test_ssf_without_ids_loses_no_documents_silently(run):
    text = re.sub(
        r'<document id="\w+">', "<document>", DAMAGE["sample.ssf"](sample_path("sample.ssf").read_text())
    )
    assert_written_or_reported(run("convert", "-", "--keep-going", stdin=text), ["stdin", "stdin_3"])


def test_an_overlong_line_costs_only_the_documents_from_there_on(run, monkeypatch):
    monkeypatch.setattr("hcorefkit.formats.source.BLOCK_BYTES", 10)
    monkeypatch.setattr("hcorefkit.formats.source.MAX_LINE_BYTES", 1000)
    result = run("convert", "-", "--keep-going", stdin=records(2) + records(1, sentences=50) + records(1))
    assert ids(result.stdout) == ["d0", "d1"]
    assert "<stdin>:3: a line is longer" in result.stderr and "left out: at least 1;" in result.stderr


def test_with_strict_damage_makes_a_document_bad(tmp_path):
    (path := tmp_path / "in.jsonl").write_text(records(2) + records(3))
    run = convert(path, tmp_path / "out.jsonl", keep_going=True, diagnostics=Diagnostics(strict=True))
    assert [failure.place.line for failure in run.failures] == [3, 4]
    assert [document.id for document in read(tmp_path / "out.jsonl")] == ["d0", "d1", "d2"]


def test_no_good_document_leaves_the_old_output(run, tmp_path):
    (output := tmp_path / "out.jsonl").write_text("old")
    assert run("convert", "-", "-o", output, "--keep-going", stdin='{"sentences": 5}').exit_code == 1
    assert output.read_text() == "old"


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_document_that_the_system_fails_on(shell, jobs):
    (shell.folder / "in.jsonl").write_text(records(3, {1: "raise"}))
    arguments = ("resolve", "in.jsonl", "--system", "probe", "--jobs", jobs)
    stopped, kept_going = shell(*arguments), shell(*arguments, "--keep-going")
    for result, written in [(stopped, ["d0"]), (kept_going, ["d0", "d2"])]:
        assert (result.returncode, ids(result.stdout)) == (1, written)
        assert "in.jsonl:2: the system failed on document d1: KeyError" in result.stderr
