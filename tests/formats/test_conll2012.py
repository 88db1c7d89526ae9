import pytest

from hcorefkit import Diagnostics, Document, InputError, Mention
from support.formats import essence, parse, render


def conll(*cells, row="d\t0\t{i}\tw{i}\t{cell}", header="#begin document (d); part 000"):
    rows = [row.format(i=i, cell=cell) if cell is not None else "" for i, cell in enumerate(cells)]
    return "\n".join([header, *rows, "", "#end document\n"])


@pytest.mark.parametrize(
    ("cells", "clusters"),
    [
        (["(0(1", "1)0)"], [[(0, 2)], [(0, 2)]]),
        (["(0|(0", "0)", "0)"], [[(0, 3), (0, 2)]]),
        (["(7)", "_", "", "(2)|(7)"], [[(0, 1), (3, 4)], [(3, 4)]]),
        (["(0", None, "0)"], [[(0, 2)]]),
        (["(0|0)"], [[(0, 1)]]),
    ],
)
@pytest.mark.parametrize("comment", ["", "\n# a comment"])
def test_brackets(cells, clusters, comment):
    assert parse(conll(*cells, header=f"#begin document (d){comment}"))[0].clusters == clusters


@pytest.mark.parametrize(
    "row",
    [
        "d   0 {i}   w{i}  -  (1)  {cell}",
        "d\t0\t{i}\tw{i}\t{cell}\t",
        "d\t0\t{i}\tw{i}\t{cell}\t\t",
        "d 0 {i} w{i} {cell}  ",
        "d 0 {i} w{i}\t{cell}",
        "  d \t0\t{i}\tw{i}  \t {cell}",
        "{i}\tw{i}\t{cell}",
    ],
)
def test_layouts(row):
    [document] = parse(conll("(0", "0)", "-", None, "(0)", row=row))
    assert essence([document]) == essence(
        [Document.from_sentences([["w0", "w1", "w2"], ["w4"]], [[(0, 2), (3, 4)]], id="d")]
    )


def test_two_columns_have_no_words():
    [document] = parse(conll("(0)", "-", row="d\t{cell}"))
    assert (document.words, document.has_words, document.clusters) == (("_", "_"), False, [[(0, 1)]])


@pytest.mark.parametrize(
    ("header", "id", "part"),
    [
        ("#begin document (a/b (1)); part 012", "a/b (1)", 12),
        ("#begin document (a); ", "a", 0),
        ("# begin document GUM_a", "GUM_a", 0),
        ("#Begin Document a; Part 2", "a", 2),
    ],
)
def test_headers(header, id, part):
    [document] = parse(conll("-", header=header))
    assert (document.id, document.part) == (id, part)


def test_ids_that_are_not_numbers():
    [document] = parse(conll("(place-1(person-2)", "place-1)", row="{i}\tw\t{cell}"))
    assert [entity.id for entity in document.entities] == ["place-1", "person-2"]


def test_close_then_open_is_two_mentions_with_a_warning_and_is_written_so():
    diagnostics = Diagnostics()
    [document] = parse(conll("(0", "0)|(0", "0)"), diagnostics)
    assert document.clusters == [[(0, 2), (1, 3)]]
    assert "input:3" in diagnostics.summary()
    assert "\t0)|(0\n" in render([document.with_entities(document.entities)], "conll2012")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (conll("-", None, "(0", "-"), "input:4: a mention of chain 0 opens but is never closed"),
        (conll("(1", "0)"), "input:3: a mention of chain 0 closes but was never opened"),
        (conll("-", "*"), r"input:3: '\*' is not a coreference cell"),
        (conll("-", "3"), "input:3: '3' is not a coreference cell"),
        (conll("-", "-").replace("\tw1\t-", ""), "input:3: the row has 3 columns"),
        (conll("-") + "d 0 0 w -\n", "input:5: a row outside any document"),
    ],
)
def test_errors_name_the_line(text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


def test_layers_are_read_and_those_without_a_home_are_counted():
    row = "d\t0\t{i}\tw{i}\tNN\t(NP*)\tlemma\t-\t-\tराम\t{cell}\t(V*)\t-"
    [document] = parse(conll("(ORG*", "*)", "*", row=row))
    assert document.layers["ner"] == ["ORG", "ORG", ""]
    diagnostics = Diagnostics()
    [back] = parse(render([document], "corefud", diagnostics))
    assert all(back.layers[name] == document.layers[name] for name in ("xpos", "lemma", "speaker", "ner"))
    assert diagnostics.losses == {"values of the parse layer": 3, "values of the arguments layer": 3}


def test_an_edit_replaces_only_the_last_column():
    row = "d   0 {i}  w{i} (NP*) {cell}"
    header = "# made by hand\n#begin document (d); part 3"
    [document] = parse(conll("(5", "5)", "-", row=row, header=header))
    edited = document.with_mentions([Mention.of(2, 3)])
    assert render([edited], "conll2012") == conll("-", "-", "(0)", row=row, header=header)


def test_the_first_chain_keeps_a_shared_span_and_crossing_mentions_are_counted():
    text = '{"sentences": [["a", "b", "c", "d"]], "clusters": [[[3, 3]], [[0, 2], [1, 3], [3, 3]]]}'
    diagnostics = Diagnostics()
    assert parse(render(parse(text), "conll2012", diagnostics))[0].clusters == [[(0, 3)], [(3, 4)]]
    assert list(diagnostics.losses.values()) == [1, 1]


def test_awkward_words_and_ids_keep_the_columns_in_place():
    document = Document.from_sentences([["नई दिल्ली"], ["a\tb", "", "#", "(0)"]], [[(0, 1)]], id="# मेरी कथा")
    [back] = parse(render([document], "conll2012"))
    assert (back.id, back.words, back.clusters) == (
        document.id,
        ("नई दिल्ली", "a b", "_", "#", "(0)"),
        [[(0, 1)]],
    )


def test_comments_stay_in_place_become_metadata_or_are_counted():
    first = conll("(0)", header="# above\n#begin document (a)\n# inside")
    text = f"{first}# between\n{conll('-')}\n# below\n"
    documents, diagnostics = parse(text), Diagnostics()
    assert render(documents, "conll2012") == render(parse(text.rstrip()), "conll2012") == text
    assert render([documents[1].with_clusters([])], "conll2012").endswith("\n# below\n")
    comments = [[value for _, value in d.metadata] for d in parse(render(documents, "corefud"))]
    assert comments == [["above", "inside"], ["between", "below"]]
    render(documents, "jsonl", diagnostics)
    assert diagnostics.losses == {"metadata fields": 4}


@pytest.mark.parametrize("row", ["w{i}\t{cell}", "d\tw{i}\t{cell}", "d\t{i}\tw{i}\t{cell}"])
def test_words_in_another_column_are_not_dropped_in_silence(row):
    diagnostics = Diagnostics()
    parse(conll("(0)", "-", row=row), diagnostics)
    assert "have no words" in diagnostics.summary()


def test_spaces_in_other_columns_are_counted():
    document, diagnostics = Document.from_sentences([["a", "b"]], speaker=["राम लाल", ""]), Diagnostics()
    assert parse(render([document], "conll2012", diagnostics))[0].layers["speaker"] == ["राम_लाल", ""]
    assert diagnostics.losses == {"values' spaces in the speaker layer (_ is written)": 1}
