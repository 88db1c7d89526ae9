import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import hcorefkit
from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import Document, Entity, Link, Mention
from hcorefkit.samples import sample_path
from hcorefkit_converters.ssf import Ssf
from support.ssf import SAMPLE, chains, content, damage_in, read_ssf, sentence, strings, write_ssf


def test_its_own_format_is_written_as_it_was():
    assert write_ssf(read_ssf(SAMPLE)) == SAMPLE
    damaged = sentence("(( NP odd", "क NN a='1'>|<fs a='2'", "))")
    assert write_ssf(damage_in(damaged)[0]) == damaged


def test_bare_documents_are_wrapped_to_stay_apart_and_keep_their_ids():
    documents = [read_ssf(sentence(f"{word} NN"), name=f"{word}.ssf")[0] for word in "कख"]
    assert list(map(content, read_ssf(write_ssf(documents)))) == list(map(content, documents))


def test_a_new_id_replaces_the_wrappers():
    renamed = replace(read_ssf(SAMPLE)[0], id='a "b" <c>\n')
    assert content(read_ssf(write_ssf([renamed]))[0]) == content(renamed)


def test_new_entities_replace_every_old_attribute():
    old = "ref='NP' refmod='NP' acrefMod=m1%0:i1 cref='i1%1:t1' crefChainHead='i1:t1' crefType=' stype='x'"
    [document], _ = damage_in(
        sentence("(( NP name='NP' ref='UNK'", f"वह PRP {old}", "))") + "<Sentence id='2'>\n1 क\n</Sentence>"
    )
    assert "ref" not in write_ssf([document.with_entities(())])
    text = write_ssf([document.with_clusters([[Mention.of(1, 2)]])])
    assert "stype='x'" in text
    assert strings(read_ssf(text)[0]) == [["क"]]


def test_links_groups_and_heads_survive_an_edit():
    documents = read_ssf(SAMPLE)
    text = write_ssf([document.with_entities(document.entities) for document in documents])
    assert list(map(content, read_ssf(text))) == list(map(content, documents))


def test_groups_first_is_written_as_read():
    documents = read_ssf(SAMPLE, groups="first")
    assert list(map(chains, read_ssf(write_ssf(documents)))) == list(map(chains, documents))


def test_wx_is_written_in_devanagari():
    text = sentence("ladZake NN af='ladZakA,n,m,pl,3,d,0,0' name=x", "NULL VM troot='jA' dmrel='k1:x'")
    documents = read_ssf(text, wx=True)
    assert list(map(content, read_ssf(write_ssf(documents)))) == list(map(content, documents))
    assert documents[0].layers["lemma"] == ("लड़का",)


def test_a_document_without_its_source_keeps_everything():
    documents = [replace(document, origin=None) for document in read_ssf(SAMPLE)]
    assert list(map(content, read_ssf(write_ssf(documents)))) == list(map(content, documents))


@pytest.mark.parametrize("name", ["sample.conllu", "sample.conll", "sample.jsonl"])
def test_other_formats_come_back(name):
    documents = hcorefkit.read(sample_path(name), diagnostics=Diagnostics())
    for old, new in zip(documents, read_ssf(write_ssf(documents)), strict=True):
        assert (new.id, new.part, new.words, new.empty_nodes) == (
            old.id,
            old.part,
            old.words,
            old.empty_nodes,
        )
        assert sorted(new.clusters) == sorted(old.clusters)
        assert all(new.layers[layer] == tuple(old.layers[layer]) for layer in Ssf.holds & old.layers.keys())


def test_losses_are_counted():
    first = Mention(((0, 1),), score=0.5, attributes=(("kind", "x"),), links=(Link(((1, 2),), "rule", 0.9),))
    document = Document.from_sentences(
        [["क", "ख"]], head=[-1, -1], deprel=["root"] * 2, offsets=[(0, 1), (2, 3)]
    )
    found = Diagnostics()
    write_ssf([document.with_entities([Entity("a", (first,)), Entity("b", (Mention.of(0, 1),))])], found)
    assert found.losses == {
        "mention scores": 1,
        "mention attributes": 1,
        "values of the offsets layer": 2,
        "dependencies that do not fit a tree with one root": 1,
        "mentions that would repeat another's span": 1,
        "links' confidences": 1,
        "links' targets that are not mentions": 1,
    }


def test_a_changed_layer_of_an_ssf_document_is_counted():
    found = Diagnostics()
    write_ssf([read_ssf(sentence("क NN", "ख NN"))[0].with_layers(upos=["NOUN", "VERB"])], found)
    assert found.losses == {"values of the upos layer that differ from the SSF source's": 1}


AWKWARD = st.sampled_from(
    ["NULL", "((", "))", "<fs", "</Sentence>", "a b", "COMMA", "%41", "k:v", "B-NP2", "घर"]
)
TEXT = AWKWARD | st.text("कa1'\"<>,|:%=\t \n", max_size=4)


@st.composite
def documents(draw):
    sentences = draw(st.lists(st.lists(TEXT.filter(bool), min_size=1, max_size=4), min_size=1, max_size=3))
    size = sum(map(len, sentences))
    names = draw(
        st.sets(st.sampled_from(["lemma", "upos", "xpos", "feats", "karaka", "chunk", "ner", "speaker"]))
    )
    layers = {name: draw(st.lists(TEXT, min_size=size, max_size=size)) for name in sorted(names)}
    clusters = [[], [], []]
    for words in draw(st.lists(st.frozensets(st.integers(0, size - 1), min_size=1), max_size=5, unique=True)):
        starts = sorted(word for word in words if word - 1 not in words)
        spans = tuple(zip(starts, sorted(word + 1 for word in words if word + 1 not in words), strict=True))
        cluster = draw(st.sampled_from(clusters))
        kinds = draw(st.lists(TEXT, max_size=2, unique=True))
        links = tuple(Link(cluster[-1].spans if cluster else (), kind) for kind in kinds)
        cluster.append(Mention(spans, draw(st.sampled_from(sorted(words))), links=links))
    document = Document.from_sentences(sentences, **layers).with_clusters(clusters)
    return replace(document, metadata=tuple(draw(st.lists(st.tuples(TEXT, TEXT), max_size=2))))


@given(documents())
def test_any_document_reads_back(document):
    [back] = read_ssf(write_ssf([document]))
    assert (back.words, back.sentences, back.metadata) == (
        document.words,
        document.sentences,
        document.metadata,
    )
    assert chains(back) == chains(document)
    for name, column in document.layers.items():
        assert list(back.layers.get(name, [""] * len(column))) == column
