"""The real corpora, which cannot be shipped."""

import json
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from msgspec.structs import replace

import hcorefkit
from hcorefkit.diagnostics import Diagnostics
from hcorefkit.formats.flatten import flatten
from support.ssf import assert_trees, damage_in, write_ssf

STRAY_QUOTE = "fullnews_id_2484342_date_28_5_2004"
ID_IN_TWO_CHAINS = "fullnews_id_2628342_date_27_7_2004"
FOLDERS = {"hdtb-coref": 245, "hdtb-coref-duplicates": 6, "hdtb-anaphora": 297, "wild/ssf": 2}


@pytest.fixture(scope="module")
def corpora(data):
    return {folder: hcorefkit.read(data / folder, diagnostics=Diagnostics()) for folder in FOLDERS}


def as_sets(clusters):
    return {frozenset(map(tuple, cluster)) for cluster in clusters}


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_file_is_read_with_sound_trees_and_written_back(corpora, folder):
    assert len(corpora[folder]) == FOLDERS[folder]
    for document in corpora[folder][::5]:
        assert_trees(document)
        source = Path(document.place.path).read_text("utf-8-sig")
        assert source.strip() in write_ssf([document])
        [back], _ = damage_in(write_ssf([replace(document, origin=None)]))
        assert (back.words, dict(back.layers)) == (document.words, dict(document.layers))
        assert as_sets(back.clusters) == as_sets(document.clusters)
        assert back.empty_nodes == document.empty_nodes


def test_the_splits_agree_with_the_independent_conversion_but_for_two_damaged_lines(data, corpora, tmp_path):
    hcorefkit.write(corpora["hdtb-coref"], tmp_path / "ours.jsonl", diagnostics=Diagnostics())
    ours, expected = (
        {r["doc_key"]: r for path in paths for r in map(json.loads, path.read_text("utf-8").splitlines())}
        for paths in ([tmp_path / "ours.jsonl"], (data / "hdtb-coref-expected").iterdir())
    )
    assert ours.keys() == expected.keys()
    assert [key for key in ours if ours[key]["sentences"] != expected[key]["sentences"]] == [STRAY_QUOTE]
    words = [[w for row in side[STRAY_QUOTE]["sentences"] for w in row] for side in (ours, expected)]
    assert [theirs.removeprefix(mine) for mine, theirs in zip(*words, strict=True) if mine != theirs] == ["'"]
    differing = [key for key in ours if as_sets(ours[key]["clusters"]) != as_sets(expected[key]["clusters"])]
    assert differing == [ID_IN_TWO_CHAINS]
    # The other conversion cuts the two-word mention i14 into one word for each of its chains.
    halves = [[32, 32], [33, 33]]
    whole = [
        [span for span in cluster if span not in halves] for cluster in expected[ID_IN_TWO_CHAINS]["clusters"]
    ]
    assert as_sets(ours[ID_IN_TWO_CHAINS]["clusters"]) == as_sets(whole)


@pytest.mark.parametrize(
    ("article", "line", "kind"),
    [
        ("2484342", 198, "spaces for a tab"),
        ("2583308", 122, "repeated attribute"),
        ("3128589", 27, "attribute with missing quotes"),
        ("2479532", 203, "mention listed twice on a token"),
        ("2628342", 35, "mention id in two chains"),
    ],
)
def test_known_damage_is_named(data, article, line, kind):
    faults = hcorefkit.validate(data.glob(f"hdtb-coref/*/*_{article}_*")).faults
    assert (line, kind) in [(fault.place.line, fault.kind) for fault in faults]


@pytest.mark.parametrize("case", ["chunked-shakti", "ssf-null-token", "wx-romanisation"])
def test_cases(data, run, case):
    options = ["--wx"] * case.startswith("wx")
    ours = json.loads(run("convert", data / "cases" / case / "input.ssf", "--strict", *options).stdout)
    expected = json.loads(
        unicodedata.normalize("NFC", (data / "cases" / case / "expected.json").read_text("utf-8"))
    )
    assert ours["sentences"] == expected["sentences"]
    assert as_sets(ours["clusters"]) == as_sets(expected["clusters"])


@pytest.mark.parametrize("folder", ["hdtb-coref", "hdtb-anaphora"])
def test_corefud_is_valid_and_udapi_reads_the_same_entities(corpora, folder, tmp_path):
    udapi = pytest.importorskip("udapi")
    pytest.importorskip("udtools")
    path = tmp_path / "corpus.conllu"
    hcorefkit.write(corpora[folder], path, diagnostics=Diagnostics())
    command = [Path(sys.executable).with_name("udvalidate"), "--level", "2", "--coref", "--lang", "hi", path]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr[-2000:]
    parsed = udapi.Document(str(path))
    numbers = {node: number for number, node in enumerate(parsed.nodes)}
    theirs = as_sets(
        [[numbers[word] for word in mention.words if word in numbers] for mention in entity.mentions]
        for entity in parsed.coref_entities
    )
    ours, offset = set(), 0
    for document in corpora[folder]:
        # CorefUD cannot hold the one mention that crosses a sentence end.
        entities = flatten(document, {"gaps", "empty_nodes"}).entities
        ours |= as_sets([[offset + word for word in m.word_indexes] for m in e.mentions] for e in entities)
        offset += len(document.words)
    assert theirs == ours


def test_duplicates_and_the_preset(data, corpora):
    coref, copies, anaphora = (
        corpora["hdtb-coref"],
        corpora["hdtb-coref-duplicates"],
        corpora["hdtb-anaphora"],
    )
    result = hcorefkit.split(copies + coref + anaphora, preset="hdtb")
    for name, documents in result.sets.items():
        assert [Path(d.place.path) for d in documents] == sorted((data / "hdtb-coref" / name).iterdir())
    assert (len(result.repeats), len(result.unlisted)) == (6 + 57, 297 - 57)
    assert {original.id for _, original in result.repeats} <= {document.id for document in result.train}
