import random
from importlib.resources import files

import pytest
from msgspec.structs import replace

import hcorefkit
from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document
from hcorefkit.errors import HcorefkitError, InputError
from hcorefkit.samples import sample_path


def story(id, seed=None, **fields):
    chance = random.Random(id if seed is None else seed)
    words = [f"फ़ल{chance.randrange(10_000)}" for _ in range(40)]
    return replace(Document.from_sentences([words], id=id), **fields)


def respelt(document, id):
    words = [word.replace("़", "").replace("1", "१") for word in document.words]
    return Document.from_sentences([["शीर्षक", "-", *words[:20]], [",", *words[21:], "।"]], id=id)


def homes(result):
    return {document.name: name for name, documents in result.sets.items() for document in documents}


def listed(name):
    return (files("hcorefkit.corpus") / "presets" / f"hdtb-{name}.txt").read_text().split()


STORIES = [story(f"s{number}") for number in range(50)]


def test_duplicates_are_found_under_other_names_and_spellings():
    documents = [*STORIES[:5], respelt(STORIES[1], "x"), *[STORIES[3]] * 20]
    assert hcorefkit.duplicate_groups(documents) == [[1, 5], [3, *range(6, 26)]]


def test_a_shared_phrase_or_no_words_make_no_duplicate():
    phrased = [replace(each, words=(*STORIES[0].words[:10], *each.words[10:])) for each in STORIES]
    assert hcorefkit.duplicate_groups([*phrased, *[Document.from_sentences([["_"] * 9])] * 2]) == []


def test_the_seed_decides_and_the_order_does_not():
    result = hcorefkit.split(STORIES, seed=1)
    assert [len(documents) for documents in result.sets.values()] == [40, 5, 5]
    assert homes(result) == homes(hcorefkit.split(STORIES[::-1], seed=1))
    assert homes(result) != homes(hcorefkit.split(STORIES, seed=2))


@pytest.mark.parametrize(
    "pair",
    [
        (story("a"), respelt(story("a"), "b")),
        (story("a", 1, part=0), story("a", 2, part=1)),
        (story("a", 1), story("a", 2, part=1)),
        (story("fullnews_id_1234567-a_date_1_1_2004"), story("fullnews_id_1234567-b_date_1_1_2004")),
        (story("bc/cnn/00/cnn_0001_0"), story("bc/cnn/00/cnn_0001_1")),
        (story("tale_part1"), story("tale_part2")),
    ],
)
def test_what_belongs_together_stays_together(pair):
    for seed in range(12):
        where = homes(hcorefkit.split([pair[0], *STORIES[:10], pair[1]], ratios=(1, 1, 1), seed=seed))
        assert where[pair[0].name] == where[pair[1].name]


def test_no_wanted_set_is_empty():
    assert sorted(homes(hcorefkit.split(STORIES[:3])).values()) == ["dev", "test", "train"]
    assert hcorefkit.split(STORIES, ratios=(0.9, 0, 0.1)).dev == []
    with pytest.raises(InputError, match="cannot fill 3 sets"):
        hcorefkit.split([STORIES[0]] * 9)


@pytest.mark.parametrize(
    "options",
    [["--ratios", r] for r in ("80/20", "a/b/c", "0/0/0", "-1/1/1", "nan/1/1")]
    + [["--preset", "other"], ["--preset", "hdtb"], ["--preset", "hdtb", "--seed", "1"], ["--to", "nothing"]],
)
def test_bad_options_write_nothing(run, tmp_path, options):
    assert run("split", sample_path(), "-o", tmp_path / "out", *options).exit_code in (1, 2)
    assert not (tmp_path / "out").exists()


def test_the_preset_names_what_it_leaves_out(run, tmp_path):
    lists = [listed(name) for name in ("train", "dev", "test")]
    assert [len(set(ids)) for ids in lists] == [190, 25, 30]
    lists[1][0] = lists[1][0].split("_")[2]  # the XML wrapper gives the article's number alone
    documents = [story(id) for ids in lists for id in ids]
    hcorefkit.write([respelt(documents[-1], "copy"), story("other"), *documents], tmp_path / "all.jsonl")
    result = run("split", tmp_path / "all.jsonl", "--preset", "hdtb", "-o", tmp_path / "out")
    written = [hcorefkit.read(tmp_path / "out" / f"{name}.jsonl") for name in ("train", "dev", "test")]
    assert [[d.id for d in documents] for documents in written] == lists
    assert f"all.jsonl:1, which repeats {documents[-1].id}" in result.stderr
    assert "all.jsonl:2), which belongs to no split" in result.stderr


def test_the_preset_refuses_an_incomplete_corpus(run, tmp_path):
    *ids, absent = (id for name in ("train", "dev", "test") for id in listed(name))
    hcorefkit.write(map(story, ids), tmp_path / "all.jsonl")
    result = run("split", tmp_path / "all.jsonl", "--preset", "hdtb", "-o", tmp_path / "out")
    assert result.exit_code == 1
    assert f"lack 1 of the hdtb split's 245 documents: {absent}." in result.stderr
    assert not (tmp_path / "out").exists()


def test_standard_output_is_not_a_folder(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "Name a folder" in run("split", sample_path(), "-o", "-").stderr
    assert not list(tmp_path.iterdir())


def test_the_inputs_format_is_kept(run, tmp_path):
    assert run("split", sample_path("sample.ssf"), "-o", tmp_path).exit_code == 0
    texts = sorted(path.read_text("utf-8") for path in tmp_path.glob("*.ssf"))
    assert sorted("".join(texts).splitlines()) == sorted(
        sample_path("sample.ssf").read_text("utf-8").splitlines()
    )


def test_a_failure_leaves_the_old_outputs(tmp_path):
    (tmp_path / "train.conll").write_text("old")
    (tmp_path / "test.conll").mkdir()
    with pytest.raises(HcorefkitError, match="folder"):
        hcorefkit.split(STORIES).write(tmp_path, format="conll2012", diagnostics=Diagnostics())
    assert sorted(path.name for path in tmp_path.iterdir()) == ["test.conll", "train.conll"]
    assert (tmp_path / "train.conll").read_text() == "old"


def test_an_input_is_never_replaced(run, tmp_path):
    hcorefkit.write(STORIES, tmp_path / "train.jsonl")
    assert "also an input" in run("split", tmp_path / "train.jsonl", "-o", tmp_path).stderr
    assert len(hcorefkit.read(tmp_path)) == 50
