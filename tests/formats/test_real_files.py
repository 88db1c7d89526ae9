import json

import pytest
from msgspec.structs import replace

from hcorefkit import Diagnostics, read, write
from support.formats import assert_udapi_agrees, assert_valid_corefud, chains, parse, render

#: Documents, words, mentions and entities.
WILD = {
    "litbank/158_emma_brat.conll": (1, 2063, 319, 61),
    "litbank/32_herland_brat.conll": (1, 2005, 305, 101),
    "gum/GUM_news_asylum.conllu": (1, 373, 102, 64),
    "gum/GUM_news_asylum.conll": (1, 373, 102, 64),
    "gum/GUM_voyage_york.conllu": (1, 725, 203, 129),
    "czech-pdtc/cs_pdtc-ud-train-ft.excerpt.conllu": (3, 1571, 176, 74),
    "hindi-pud/hi_pud-ud-test.conllu": (397, 23829, 0, 0),
}


def quietly(paths):
    return read(paths, diagnostics=Diagnostics())


@pytest.mark.parametrize(("name", "counts"), WILD.items())
def test_wild_files_are_counted_right_and_kept_whole(name, counts, data):
    documents = read(path := data / "wild" / name, diagnostics=Diagnostics(strict=True), thorough=True)
    sizes = [(1, len(d.words), len(d.mentions), len(d.entities)) for d in documents]
    assert tuple(map(sum, zip(*sizes, strict=True))) == counts
    format = documents[0].origin.format
    assert render(documents, format).rstrip() == path.read_text().rstrip()
    renewed = parse(render([d.with_entities(d.entities) for d in documents], format))
    assert list(map(chains, renewed)) == list(map(chains, documents))


def test_reading_cases(data):
    inputs = [path for path in sorted(data.glob("cases/*/input.*")) if path.suffix != ".ssf"]
    assert len(inputs) >= 6
    for path in inputs:
        expected = json.loads(path.with_name("expected.json").read_text())
        record = json.loads(render(quietly(path), "jsonl"))
        assert record["sentences"] == expected["sentences"], path
        assert sorted(map(sorted, record["clusters"])) == sorted(map(sorted, expected["clusters"])), path


def test_udapi_reads_the_czech_file_as_we_do(data):
    [path] = data.glob("wild/czech-pdtc/*.conllu")
    assert_udapi_agrees(path, read(path))


def test_corefud_made_from_real_files_is_valid(data, tmp_path):
    wild = quietly([data / "wild" / name for name in list(WILD)[:-1]])
    documents = [*quietly(data / "hdtb-coref" / "test"), *wild, *(replace(d, origin=None) for d in wild)]
    write(documents, path := tmp_path / "out.conllu", diagnostics=Diagnostics())
    assert_valid_corefud(path)
    assert_udapi_agrees(path, read(path))
