import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hcorefkit import (
    Diagnostics,
    Document,
    EmptyNode,
    InputError,
    Link,
    Mention,
    read,
    sample_path,
    score,
    write,
)
from hcorefkit.formats.detection import format_named
from hcorefkit.formats.flatten import flatten
from support.formats import assert_udapi_agrees, assert_valid_corefud, chains, essence, parse, render

FORMATS = ["jsonl", "wl-coref", "fastcoref", "scorch", "conll2012", "corefud", "ssf"]
WORDS = ["राम", "ने", "।", "\u095bरा", "नई दिल्ली", "(1)", "-", "#", "a|b", '"', "Entity=(e1)", "%20", "3"]
SAMPLES = [
    "sample.conll",
    "sample.conllu",
    "sample.jsonl",
    "sample.wl-coref.jsonl",
    "sample.scorch.json",
    "sample.fastcoref.jsonl",
]


@st.composite
def documents(draw):
    """Up to three chains, in which mentions nest or stand apart; different chains' mentions may cross."""
    sentence = st.lists(st.sampled_from(WORDS), min_size=1, max_size=6)
    document = Document.from_sentences(draw(st.lists(sentence, min_size=1, max_size=3)), id="कथा_1")
    size = len(document.words)
    clusters = [[], [], []]
    starts = st.tuples(st.integers(0, size - 1), st.integers(1, 4))
    for start, end in sorted({(a, min(a + n, size)) for a, n in draw(st.lists(starts, max_size=8))}):
        end = min(end, document.sentences[document.sentence_of(start)][1])
        cluster = draw(st.sampled_from(clusters))
        taken = any(m.spans == ((start, end),) for other in clusters for m in other)
        if not taken and not any(m.start < start < m.end < end for m in cluster):
            cluster.append(Mention.of(start, end, head=draw(st.integers(start, end - 1))))
    return document.with_clusters(clusters)


@given(documents(), st.lists(st.sampled_from(FORMATS), min_size=1, max_size=4))
@settings(max_examples=200)
def test_any_route_through_the_formats_keeps_words_and_chains(document, route):
    current = [document]
    for format in route:
        current = parse(render(current, format))
    assert essence(current) == essence([document])


@pytest.mark.parametrize("format", FORMATS[:-1])
def test_parts_survive(format):
    parts = [replace(Document.from_sentences([["a"]], id="d_1"), part=part) for part in (0, 1, 12)]
    assert [d.name for d in parse(render(parts, format))] == ["d_1", "d_1 part 1", "d_1 part 12"]


@pytest.mark.parametrize("format", ["jsonl", "corefud"])
@given(kind=st.text(max_size=6), confidence=st.none() | st.floats(0, 1), score=st.none() | st.floats(0, 1))
def test_links_and_scores_survive(format, kind, confidence, score):
    links = (Link(((0, 2),), kind, confidence), Link(((2, 3),), "other entity", 1e-9), Link((), "?"))
    anaphor = Mention(((3, 4),), 3, links=links, score=score)
    clusters = [[Mention.of(0, 2), anaphor], [Mention.of(2, 3)]]
    [back] = parse(render([Document.from_sentences([list("abcd")]).with_clusters(clusters)], format))
    assert (back.mentions[-1].links, back.mentions[-1].score) == (links, score)


def tangled(rng, id):
    """Random sets of words and empty nodes as mentions: they have gaps, cross and repeat."""
    document = Document.from_sentences([rng.choices(WORDS, k=5) for _ in range(2)], id=id)
    nodes = (
        EmptyNode(0, 2, "2.1", deps="1:dep"),
        EmptyNode(0, 5, "5.1"),
        EmptyNode(1, 5, "0.1", deps="9:k1"),
    )

    def mention():
        first, spans = rng.randrange(9), []
        for word in sorted({first, *rng.choices(range(first, min(first + 5, 10)), k=rng.randrange(4))}):
            spans.append((spans.pop()[0] if spans and spans[-1][1] == word else word, word + 1))
        return Mention(tuple(spans), empty_nodes=(rng.randrange(3),) if rng.random() < 0.2 else ())

    return replace(document, empty_nodes=nodes).with_clusters(
        [[mention() for _ in range(4)] for _ in range(3)]
    )


def test_tangled_mentions_are_written_right_or_counted_as_lost(tmp_path):
    rng = random.Random(0)
    originals = [tangled(rng, f"d{number}") for number in range(150)]
    for name, file in [("corefud", "out.conllu"), ("conll2012", "out.conll")]:
        diagnostics = Diagnostics()
        write(originals, path := tmp_path / file, diagnostics=diagnostics)
        back = read(path, diagnostics=Diagnostics())
        for original, document in zip(originals, back, strict=True):
            expected = chains(flatten(original, format_named(name).holds))
            assert all(any(chain <= whole for whole in expected) for chain in chains(document))
        dropped = sum(
            n for kind, n in diagnostics.losses.items() if kind.startswith(("mentions that", "repeats"))
        )
        assert sum(len(d.mentions) for d in back) == 12 * len(originals) - dropped
    assert_valid_corefud(tmp_path / "out.conllu")
    assert_udapi_agrees(tmp_path / "out.conllu", read(tmp_path / "out.conllu"))


@pytest.mark.parametrize("name", SAMPLES)
def test_documents_can_travel_between_processes(name):
    documents = pickle.loads(pickle.dumps(read(sample_path(name))))
    assert render(documents, documents[0].origin.format) == sample_path(name).read_text()


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.rstrip(),
        lambda text: text.replace("# newdoc id", "#\xa0newdoc\xa0id"),
        lambda text: "\n \n" + text.replace("\n\n", "\n\n\n\n") + "\n\n",
        lambda text: text.replace("\n", "\t\n"),
        lambda text: text.replace("\n", "  \n"),
    ],
)
def test_other_ways_of_saving_change_nothing(name, resave):
    text = sample_path(name).read_text()
    assert essence(parse(resave(text), Diagnostics(strict=True))) == essence(parse(text))


@pytest.mark.parametrize("name", SAMPLES)
def test_mutations_give_a_located_error_or_a_sound_document(name):
    text, rng = sample_path(name).read_text(), random.Random(name)
    own = parse(text)[0].origin.format
    for _ in range(250):
        at = rng.randrange(len(text))
        inserted = rng.choice(["", "\t", "\n", "\n\n", " ", "(", ")", "|", "-", "9", "²", "#", "[", '"', "."])
        mutated = text[:at] + inserted + text[at + rng.choice([0, 1, 1, 5, 60, len(text)]) :]
        try:
            found = parse(mutated, format=own)
        except InputError as error:
            assert 1 <= error.place.line <= mutated.count("\n") + 1
            continue
        for document in found:
            assert sum(end - start for start, end in document.sentences) == len(document.words)
            assert all(0 <= m.start < m.end <= len(document.words) for m in document.mentions)
        format = rng.choice(FORMATS[:-1])
        back = parse(render(found, format), format=format)
        assert [len(d.words) for d in back if d.words] == [len(d.words) for d in found if d.words]


@pytest.mark.parametrize("name", ["response.conll", "response.conllu", "response.jsonl"])
def test_no_lost_bracket_goes_unnoticed(name):
    text = sample_path(name).read_text()
    brackets = "[]" if name.endswith("jsonl") else "()"
    for at, character in enumerate(text):
        if character in brackets and text[text.rfind("\n", 0, at) + 1] != "#":
            with pytest.raises(InputError):
                parse(text[:at] + text[at + 1 :])


@pytest.mark.parametrize("name", [*SAMPLES, "sample.ssf"])
def test_a_lost_repeated_or_cut_off_line_never_changes_a_score_in_silence(name):
    text, rng = sample_path(name).read_text(), random.Random(name)
    gold, lines = parse(text), text.splitlines(keepends=True)
    for _ in range(40):
        at = rng.randrange(len(lines))
        before, after = lines[:at], lines[at + 1 :]
        mutated = rng.choice([before + after, [*before, lines[at] * 2, *after], before, after])
        diagnostics = Diagnostics()
        try:
            response = parse("".join(mutated), diagnostics, format=gold[0].origin.format)
            scores = score(gold, response, singletons="keep", diagnostics=diagnostics)
        except InputError as error:
            assert error.place.line and error.remedy
        else:
            assert scores.conll == pytest.approx(1) or diagnostics.damage_counts
