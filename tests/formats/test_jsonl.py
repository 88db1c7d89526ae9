import json

import pytest

from hcorefkit import Diagnostics, InputError, Mention, read, sample_path, write
from hcorefkit.formats.opaque import laid_out_alike
from support.formats import chains, essence, parse, render

RECORD = {"doc_key": "d", "sentences": [["राम", "आया"], ["वह", "गया"]], "clusters": [[[0, 0], [2, 2]]]}
WORDS = ["राम", "आया", "वह", "गया"]


def line(**changes):
    return json.dumps({key: value for key, value in (RECORD | changes).items() if value is not None})


@pytest.mark.parametrize(
    "record",
    [
        {
            "document_id": "d",
            "cased_words": WORDS,
            "sent_id": [3, 3, 4, 4],
            "span_clusters": [[[0, 1], [2, 3]]],
        },
        RECORD | {"clusters": [[[0.0, 0.0], ["2", "2"]]]},
        {"doc_key": "d", "tokens": RECORD["sentences"], "clusters": RECORD["clusters"]},
        RECORD
        | {"sentences": [[], *RECORD["sentences"]], "clusters": [[], *RECORD["clusters"]], "speakers": None},
    ],
)
def test_dialects(record):
    assert essence(parse(json.dumps(record))) == essence(parse(line()))


@pytest.mark.parametrize(
    "save",
    [
        json.dumps,
        lambda records: json.dumps(records, indent=2, ensure_ascii=False),
        lambda records: "\n\n".join(json.dumps(record, indent=1) for record in records),
        lambda records: "\n".join(json.dumps(record | {"loss": float("nan")}) for record in records),
    ],
)
def test_layouts(save):
    documents = parse(save([RECORD, RECORD | {"doc_key": "e"}]))
    assert essence(documents) == essence(parse(line() + "\n" + line(doc_key="e")))
    assert len(render(documents, "jsonl").splitlines()) == 2


def test_the_side_is_chosen_and_the_default_is_announced():
    text = line(predicted_clusters=[[[1, 1]]])
    diagnostics = Diagnostics()
    assert (
        parse(text, diagnostics)[0].clusters == parse(text, clusters="gold")[0].clusters == [[(0, 1), (2, 3)]]
    )
    assert "--clusters predicted" in diagnostics.summary()
    assert parse(text, clusters="predicted")[0].clusters == [[(1, 2)]]
    assert parse(line(predicted_clusters=[]), clusters="predicted")[0].clusters == []


def test_unknown_keys_survive_and_stale_ones_do_not():
    text = line(predicted_clusters=[[[1, 1]]], word_clusters=[[0]], genre={"name": "news"})
    [document] = parse(text)
    assert json.loads(render([document], "jsonl")).items() >= json.loads(text).items()
    for changed in (document.with_mentions([Mention.of(1, 2)]), *parse(text, clusters="predicted")):
        record = json.loads(render([changed], "jsonl"))
        assert (record["clusters"], record["genre"]) == ([[[1, 1]]], {"name": "news"})
        assert record.keys().isdisjoint({"predicted_clusters", "word_clusters"})
    diagnostics = Diagnostics()
    render([document], "conll2012", diagnostics)
    assert diagnostics.losses == {"metadata fields": 1}


def test_text_is_tokenised_and_chains_point_into_it():
    text = "राम  आया। वह गया।"
    [document] = parse(json.dumps({"id": 7, "text": text, "clusters": [[[0, 3], [10, 12]]]}))
    output = render([document], "jsonl")
    record = json.loads(output)
    assert (record["doc_key"], record["text"], record["clusters"]) == ("7", text, [[[0, 0], [3, 3]]])
    assert record["chains"] == [
        [{"text": "राम", "start": 0, "end": 3}, {"text": "वह", "start": 10, "end": 12}]
    ]
    [back] = parse(output)
    assert (back.text, back.layers["offsets"]) == (text, document.layers["offsets"])
    assert essence([back]) == essence([document])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (line(clusters=[[[3, 4]]]), r"span \[3, 4\] does not fit the 4 words of document d"),
        (line(clusters=[[[-1, 0]]]), "does not fit"),
        (line(clusters=[[[2, 1]]]), "does not fit"),
        (line(clusters=[[[0, 0.5]]]), "wrong value for 'clusters'"),
        (line(clusters=[[0, 0]]), r"wrong value for 'clusters'.*\$\[0\]\[0\]"),
        (line(clusters=None, Clusters=[]), "has 'Clusters' but no 'clusters'"),
        (json.dumps(RECORD | {"clusters": None}), "'clusters' is null"),
        (line(sentences=["राम आया"]), "wrong value for 'sentences'"),
        (line(sentences=None), "has no words"),
        (line(speakers=[["a"]]), "'speakers' has 1 values for 4 words"),
        (line(sentences=None, text="राम आया", clusters=[[[0, 1]]]), "offsets count characters"),
        (line(text="राम", offsets=[[0, 1]] * 4), "are not those of the word"),
        (line()[:-9] + "\n" + line(), "is not JSON"),
        ("[" + line() + ",", "brackets do not match"),
        ('{"text": ' + "[" * 100_000, "not a document"),
        ('{"text": "\\ud800"}', "wrong value|not a document"),
        ("17", "not a document"),
    ],
    ids=lambda value: value[-24:],
)
def test_errors_name_the_line(text, message):
    with pytest.raises(InputError, match=f"input:3: .*({message})"):
        parse(f"{line()}\n\n{text}")


def test_scorch_ids_are_compared_with_each_other_and_with_spans(tmp_path):
    [named] = parse('{"name": "d-000", "type": "clusters", "clusters": {"x": ["0.0-0", "1.0-0"]}}')
    [graph] = parse('{"type": "graph", "mentions": ["0.0-0", "!", "1.0-0"], "links": [["1.0-0", "0.0-0"]]}')
    assert (named.id, named.part) == ("d", 0)
    first, second = laid_out_alike(named, graph)
    assert chains(first) < chains(second)
    first, second = laid_out_alike(parse(line())[0], named)
    assert chains(first) == chains(second)
    with pytest.raises(InputError, match="mention ids but no words"):
        write(named, tmp_path / "out.conll")


def test_scorch_reads_our_ids_as_it_makes_its_own():
    from scorch.conll import parse_file

    ours = map(json.loads, render(read(sample_path("sample.conll")), "scorch").splitlines())
    theirs = parse_file(sample_path("sample.conll").read_text().splitlines())
    for record, (_, entities) in zip(ours, theirs, strict=True):
        expected = {frozenset("{}.{}-{}".format(*mention) for mention in c) for c in entities.values()}
        assert set(map(frozenset, record["clusters"].values())) == expected


def test_an_assumption_is_told_once_for_a_folder(tmp_path):
    for name in "abc":
        (tmp_path / name).write_text(line(doc_key=name, predicted_clusters=[]))
    read(tmp_path, diagnostics=(diagnostics := Diagnostics()))
    assert len(diagnostics.notes) == 1
