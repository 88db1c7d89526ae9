import conllu as independent
import pytest
from msgspec.structs import replace

from hcorefkit import Diagnostics, Document, InputError, Mention, read, sample_path, write
from hcorefkit.hindi.tokenizer import tokenize
from support.formats import assert_udapi_agrees, assert_valid_corefud, conllu, essence, parse, render

RICH = conllu(
    [
        "1-2 उसने _",
        "1 उस Entity=(e1[1/2]-person-3-k:v(e2--1)|Gloss=he",
        "2 ने Entity=e1[1/2])",
        "3 ही _",
        "3.1 _ Entity=(e1[2/2]-person-3-k:v)",
    ],
    ["0.1 _ Entity=(e2--1)", "1 दोनों Entity=(e3--1)|SplitAnte=e1<e3,e2<e3|Bridge=e2<e3:part"],
    header="# a free comment\n# newdoc id = d\n# global.Entity = eid-etype-head-other\n",
)
GUM = "# newdoc id = d\n# global.Entity = GRP-etype-infstat\n"


def test_gaps_empty_nodes_multiword_tokens_and_relations():
    [document] = parse(RICH)
    first, second, group = document.entities
    assert document.words == ("उस", "ने", "ही", "दोनों")
    assert [(n.sentence, n.position, n.deps) for n in document.empty_nodes] == [
        (0, 3, "1:dep"),
        (1, 3, "1:dep"),
    ]
    assert first.mentions == (Mention(((0, 2),), None, (0,), 0, attributes=(("k", "v"),)),)
    assert first.attributes == (("etype", "person"),)
    assert second.mentions == (Mention.of(0, 1, 0), Mention((), None, (1,), 1))
    assert group.split_antecedents == ("e1", "e2")
    assert group.mentions[0].attributes == (("Bridge", "e2:part"),)
    assert render([document], "corefud") == RICH
    for renewed in (replace(document, origin=None), document.with_entities(document.entities)):
        assert parse(render([renewed], "corefud"))[0].entities == document.entities


def test_an_edit_leaves_no_trace_of_the_old_entities():
    [document] = parse(RICH)
    output = render([document.with_mentions([Mention.of(2, 3)])], "corefud")
    assert output == conllu(
        ["1-2 उसने _", "1 उस Gloss=he", "2 ने _", "3 ही Entity=(e1--1)", "3.1 _ _"],
        ["0.1 _ _", "1 दोनों _"],
        header=RICH[: RICH.index("1-2")],
    )


def test_grp_ids_belong_to_their_document_and_give_no_head():
    sentence = ["1 वह Entity=(1-person-new", "2 लड़की Entity=1)"]
    documents = parse(conllu(sentence, header=GUM) + conllu(sentence, header="# newdoc id = e\n"))
    assert [d.mentions for d in documents] == [[Mention(((0, 2),), attributes=(("infstat", "new"),))]] * 2
    assert documents[0].head_of(documents[0].mentions[0]) == 0


def test_without_comments_it_is_one_document_with_the_usual_fields():
    diagnostics = Diagnostics()
    [document] = parse(conllu(["1 राम Entity=(e1--1)"], ["1 वह Entity=(e1--1)"], header=""), diagnostics)
    assert (document.clusters, document.origin.named) == ([[(0, 1), (1, 2)]], False)
    assert "assumed eid-etype-head-other" in diagnostics.summary()
    assert render([document], "corefud").startswith("# global.Entity = eid-etype-head-other\n")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("2 b Entity=(e1--1", "e1 opens but is never closed"),
        ("2 b Entity=e1)", "e1 closes but was never opened"),
        ("2 b Entity=e1", "is not made of brackets"),
        ("2 b Entity=(e1[2/2]--1)", "has no part before it"),
        ("2 b Entity=(e1[1/2]--1)", "has 1 of its 2 parts"),
        ("2-3 b Entity=(e1--1)", "multiword token has brackets"),
        ("1.² b _", "the id '1.²' stands where 2 is due"),
        ("3 b _", "the id '3' stands where 2 is due"),
        ("2 b\tc _", "has 11 columns"),
    ],
)
def test_errors_name_the_line(row, message):
    with pytest.raises(InputError, match=f"input:6: .*{message}"):
        parse(conllu(["1 a _"], ["1 a _", row]))


def test_damage_is_survived_and_named():
    text = conllu(["1 a Entity=(e1--9)|SplitAnte=e7<e1", "2 b Entity=(e2--1"], ["1 c Entity=e2)"])
    diagnostics = Diagnostics()
    [document] = parse(text.replace("1\tdep", "5\tdep"), diagnostics, thorough=True)
    assert document.clusters == [[(0, 1)], [(1, 3)]]
    assert {kind: faults[0].place.line for kind, faults in diagnostics.faults.items()} == {
        "head outside its mention": 3,
        "Bridge or SplitAnte without its entities": 3,
        "mention across sentences": 4,
        "parent outside the sentence": 4,
    }


def test_layers_and_metadata_come_back():
    documents = read(sample_path("sample.ssf"))
    for before, after in zip(documents, parse(render(documents, "corefud")), strict=True):
        assert all(list(after.layers[name]) == list(column) for name, column in before.layers.items())
        assert (after.metadata, after.mentions) == (before.metadata, before.mentions)


def test_placeholders_are_not_read_as_syntax():
    [document] = parse(render(read(sample_path())[:1], "corefud"))
    assert {"upos", "head", "deprel"}.isdisjoint(document.layers)


def test_raw_text_keeps_its_spacing():
    [sentence] = independent.parse(render([tokenize("राम, जो आया।")], "corefud"))
    assert sentence.metadata["text"] == "राम, जो आया।"
    assert [token["misc"] for token in sentence] == [
        {"SpaceAfter": "No"},
        None,
        None,
        {"SpaceAfter": "No"},
        None,
    ]


def test_any_mixture_of_sources_is_valid(tmp_path):
    awkward = Document.from_sentences(
        [["\u095bरा", "नई  दिल्ली", "", "a|b"], ["#", "x"]],
        [[(0, 2), (1, 3), (3, 5)], [(0, 2)]],
        id="a/b c",
        head=[1, 0, -1, 5, -1, -1],
        deprel=["k1", "root", "", "nsubj", "obj", "root"],
        upos=["NN", "NOUN", "", "X", "X", "X"],
        feats=["Number=Sing|Case=Nom", "gen=m", "", "", "", ""],
        karaka=["a b|c", "", "", "", "", ""],
    )
    names = ["sample.conllu", "sample.jsonl", "response.conllu", "sample.ssf", "sample.conllu", "sample.txt"]
    documents = [*read(map(sample_path, names)), awkward, replace(parse(RICH)[0], origin=None)]
    for order in (documents, documents[::-1]):
        write(order, path := tmp_path / "out.conllu", diagnostics=Diagnostics())
        assert_valid_corefud(path)
        assert_udapi_agrees(path, back := read(path))
        assert [d.words for d in back] == [tuple(d.words) for d in order]
        assert [e[1:] for e in essence(back) if e[0] != awkward.id] == [
            e[1:] for e in essence(order) if e[0] != awkward.id
        ]


def test_comments_at_the_end_are_kept_or_counted():
    documents, diagnostics = parse(text := conllu(["1 a _", "2 b _"]) + "# the end\n"), Diagnostics()
    assert render(documents, "corefud") == text
    render(documents, "jsonl", diagnostics)
    assert diagnostics.losses["values of the sentence comments layer"] == 1


def test_a_document_without_rows_does_not_give_its_name_to_the_next():
    diagnostics = Diagnostics()
    [document] = parse("# newdoc id = empty\n# meta::genre = none\n" + conllu(["1 a _"]), diagnostics)
    assert (document.id, document.metadata) == ("d", ())
    assert str(diagnostics.faults["document without sentences"][0]).startswith("input:1: ")


def test_newdoc_id_with_an_underscore_starts_a_document():
    text = "".join(conllu(["1 a _"], header=f"# newdoc_id = {id}\n") for id in "ab")
    assert [document.id for document in parse(text)] == ["a", "b"]


@pytest.mark.parametrize("padding", ["  ", "\t\t", " \t"])
def test_padding_reaches_no_word_part_or_layer(padding):
    original = replace(Document.from_sentences([["\u095bरा", "सा"]], id="d"), part=2)
    text = render([original], "corefud")
    [document] = parse(text.replace("\n", f"{padding}\n"))
    assert essence([document]) == essence([original])
    assert "misc" not in document.layers
