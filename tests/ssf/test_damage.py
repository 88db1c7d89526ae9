import random

import pytest

from hcorefkit.diagnostics import Diagnostics
from hcorefkit.errors import InputError
from support.ssf import (
    SAMPLE,
    assert_trees,
    chains,
    content,
    damage_in,
    read_ssf,
    sentence,
    strings,
    write_ssf,
)

HEAD = "crefHead='घर:i1'"
HOUSE = f"cref='i1%1:t1' {HEAD}"


@pytest.mark.parametrize(
    ("attributes", "kinds"),
    [
        (f"a {HOUSE}", ["stray characters in a feature structure"]),
        (f"='x' {HOUSE}", ["stray characters in a feature structure"]),
        (f"cref=i1%1:t1' {HEAD}", ["attribute with missing quotes"]),
        (f"crefType=' {HOUSE}", ["attribute with missing quotes"]),
        (
            f"""cref="i1%1:t1:0:: " cref='"i1%1:t1' {HEAD}""",
            ["malformed cref", "mention listed twice on a token", "repeated attribute"],
        ),
        (f"cref='i1%0:t1' {HEAD}", ["mention whose last token lacks %1"]),
        ("cref='i1%1:t1'", ["mention without a head"]),
        (f"cref='i1%1:t1,i1%1:t2' {HEAD}", ["mention id in two chains"]),
        (f"{HOUSE} crefType='Anaphora-C:i9'", ["link to a mention that does not exist"]),
        ("cref='i1%1:t1' crefHead='घर:i1,घर:i2'", ["head outside its mention"]),
        ("ref='..%4%NP'", ["link to a chunk that does not exist"]),
        (f"{HOUSE} drel='k1:कोई'", ["dependency on a name that does not exist"]),
        (f"{HOUSE} name='घर' drel='k1:घर'", ["dependency cycle"]),
    ],
)
def test_the_mention_survives_and_the_line_is_named(attributes, kinds):
    text = sentence(f"घर NN {attributes}")
    [document], faults = damage_in(text)
    assert strings(document) == [["घर"]]
    assert faults == [(2, kind) for kind in kinds]
    with pytest.raises(InputError, match=r"test\.ssf:2: "):
        read_ssf(text)


@pytest.mark.parametrize(
    ("text", "words", "fault"),
    [
        (sentence("घर NN name='घर'").replace("घर\t", "घर'   "), ["घर"], (2, "spaces for a tab")),
        (sentence("\u095eन NN"), ["\u095eन"], (2, "word that Unicode NFC would change")),
        (sentence("क NN name='x'", "ख NN name='x'"), ["क", "ख"], (3, "name used twice in a sentence")),
        (sentence("क NN name='x'", "ख NN drel='k1:x'", "ग NN"), [*"कखग"], (1, "sentence with several roots")),
        (sentence("क NN crefType='Anaphora-C:i1'"), ["क"], (2, "link on a token that heads no mention")),
        (sentence(f"क NN cref='i1%0:t1' {HEAD}", f"ख NN {HOUSE}"), ["क", "ख"], (3, "mention with two heads")),
        (sentence("क NN cref='i1%1:t1'", f"ख NN {HOUSE}"), ["क", "ख"], (3, "mention that goes on after %1")),
        (sentence(f"क NN {HOUSE}") + sentence("ख NN"), ["क", "ख"], (4, "sentence id used twice")),
        (sentence("(( NP", "क NN"), ["क"], (2, "chunk that is not closed")),
        (sentence("क NN", "))"), ["क"], (3, "chunk end without a start")),
        (sentence("क NN").replace("\tNN", ""), ["क"], (2, "token without a tag")),
        (sentence("क NN name='x'").replace("x'>", "x'"), ["क"], (2, "feature structure that is not closed")),
        (sentence("NULL VM") + sentence("क NN", id=2), ["क"], (1, "sentence without words")),
        (
            "<Sentence id='1'>\n1\tक\n" + sentence("ख NN", id=2),
            ["क", "ख"],
            (1, "sentence that is not closed"),
        ),
    ],
)
def test_the_words_survive(text, words, fault):
    [document], faults = damage_in(text)
    assert (list(document.words), faults) == (words, [fault])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (sentence("क NN").replace("</Sentence>", ""), ":1: the file ends inside this sentence"),
        ('<document id="d">\n' + sentence("क NN"), ":1: this <document> is never closed"),
        (sentence("क NN") + "1\tख\tNN\n", ":4: a token outside any sentence"),
        (sentence("क NN").replace("1\tक", "क"), ":2: .* is not an SSF row"),
        (sentence("क NN").replace("\tक", "\t"), ":2: a token without a word"),
        (sentence("क NN").replace("'>\n", "'>"), ":1: text after a tag"),
        (sentence(*["(( NP"] * 101), ":102: chunks nest more than 100 deep"),
    ],
)
def test_what_would_lose_words_is_an_error(text, message):
    with pytest.raises(InputError, match=message):
        read_ssf(text, Diagnostics())


def test_convert_groups_damage_and_strict_writes_nothing(run, tmp_path):
    source = tmp_path / "in.ssf"
    source.write_text(sentence("क NN name='x'", *["ख NN drel='k1:y'"] * 9), "utf-8")
    result = run("convert", source, "-o", tmp_path / "out.jsonl")
    assert "dependency on a name that does not exist (9)" in result.stderr
    assert result.stderr.count("in.ssf:") == 3
    assert run("convert", source, "--strict", "-o", tmp_path / "strict.jsonl").exit_code == 1
    assert not (tmp_path / "strict.jsonl").exists()


def mutated(text, chance):
    lines = text.splitlines(keepends=True)
    at = chance.randrange(len(lines))
    cut = chance.randrange(len(lines[at]))
    line, other = lines[at], chance.choice(lines)
    inserted = line[:cut] + chance.choice("'\"\t ,:%<>=|\n") + line[cut:]
    lines[at] = chance.choice(
        ["", line * 2, other, line[:cut] + "\n", line[:cut] + line[cut + 1 :], inserted]
    )
    return "".join(lines)


@pytest.mark.parametrize("seed", range(4))
def test_a_mutated_file_gives_sound_documents_or_a_located_error(seed):
    chance = random.Random(seed)
    chunked = sentence(
        "(( NP name='NP' drel='k1:V'", "वह PRP ref='V'", "))", "(( VGF name='V'", "NULL VM", "))"
    )
    for _ in range(60):
        text = mutated(chance.choice([SAMPLE, chunked]), chance)
        try:
            documents, _ = damage_in(text)
        except InputError as error:
            assert error.place.line and error.remedy
            continue
        for document in documents:
            if "head" in document.layers:
                assert_trees(document)
            assert all(0 <= m.start < m.end <= len(document.words) for m in document.mentions if m.spans)
        assert list(map(content, damage_in(write_ssf(documents))[0])) == list(map(content, documents))
        edited = [document.with_entities(document.entities) for document in documents]
        assert [len(chains(d)) for d in damage_in(write_ssf(edited))[0]] == [
            len(chains(d)) for d in documents
        ]


def test_a_lost_quote_never_changes_the_chains():
    document = SAMPLE[: SAMPLE.index('<document id="match"')]
    expected = read_ssf(document)[0].clusters
    quotes = [at for at, character in enumerate(document) if character == "'"]
    for at in random.Random(0).sample(quotes, 150):
        assert damage_in(document[:at] + document[at + 1 :])[0][0].clusters == expected, document[
            at - 30 : at + 30
        ]
