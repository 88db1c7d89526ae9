"""Every attribute is carried into another format, or counted as lost."""

import pickle

import pytest
from msgspec.structs import replace

from hcorefkit import Diagnostics
from support.formats import parse, render
from support.ssf import damage_in, read_ssf, sentence, write_ssf

MENTION = "cref='i1%1:t1' crefHead='घर:i1'"
MODIFIED = sentence(
    "नया JJ acrefMod='m1%1:i1' acrefModHead='नया:m1'", f"घर NN {MENTION} crefMod='m1:i1' reftype='x'"
)
NAMES = "SSF node names and positions (name, head, posn, chunkId)"
PARENTS = "SSF dependencies' parents (a NULL, a second one, or damaged)"
CHUNKS = "SSF chunks that are nested or have no word"
AF = "words' categories or features such as 'any' in the SSF attribute af"


def values(*keys):
    return {f"values of the SSF attribute {key}": 1 for key in keys}


def losses(documents, format="corefud"):
    render(documents, format, found := Diagnostics())
    return found.losses


@pytest.mark.parametrize("format", ["corefud", "jsonl", "conll2012", "wl-coref", "scorch", "text"])
def test_modifiers_ids_and_heads_are_counted_in_every_format(format):
    documents = pickle.loads(pickle.dumps(read_ssf(MODIFIED)))  # as from a worker
    assert losses(documents, format).items() >= values("acrefModHead", "crefMod", "reftype").items()


def test_ssf_loses_them_only_with_new_chains():
    [document] = read_ssf(MODIFIED.replace("<fs ", "<fs posn='10' "))
    assert not losses([document], "ssf")
    assert losses([document.with_entities(())], "ssf") == values("acrefModHead", "crefMod", "reftype")


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([f"घर NN {MENTION} af='घर,,m,sg,3,d,0,0' stype='x' semprop='h' crefMod=''"], {}),
        (["घर NN name='घर' posn='10' chunkId='NP'"], {NAMES: 3}),
        (["क NN af='क,n,,,,,,'", "ख NN af='ख,,any,sg,,,,'"], {AF: 2}),
        (["घर NN acrefMod='m1%1:i9' crefChainHead='i9:t1'"], values("acrefMod", "crefChainHead")),
        (["घर NN crefHead='घर' crefNote='x' refmod='NP'"], values("crefHead", "crefnote", "refmod")),
        (["वह PRP name='a' ref='a'"], {NAMES: 1} | values("ref")),
        (["घर NN chunkType='head:NP'"], values("chunkType")),
        (["(( NP semprop='h' stype='x'", "घर NN semprop='in' stype='x'", "))"], values("semprop")),
        (["(( NP mtype='gap' ref='UNK'", "))", "घर NN"], {CHUNKS: 1} | values("mtype", "ref")),
        (["(( NP", "(( JJP", "नया JJ", "))", "घर NN", "))"], {CHUNKS: 1}),
        (["(( SSF stype='x'", "घर NN", "))"], values("stype")),
        (["क NN drel='k1:N'", "NULL VM name='N'"], {NAMES: 1, PARENTS: 1}),
        (["क NN drel='k1:ख' dmrel='k2:ख'", "ख VM name='ख'"], {NAMES: 1, PARENTS: 1}),
        (["घर NN semprop='h' animacy='in'"], {"SSF values that the attribute animacy overrides": 1}),
        (["घर NN a='1'>|<fs a='2'"], {"alternative SSF feature structures": 1}),
        (
            [f"घर NN {MENTION} crefType='T:i2'", "NULL NN cref='i2%1:t1' crefHead='NULL:i2'"],
            {"links' targets that are a NULL alone": 1},
        ),
        (
            ["क NN cref='i1%0:t1,i2%0:t1' crefHead='क:i1'", "ख NN cref='i1%1:t1,i2%1:t1' crefHead='ख:i2'"],
            {"heads and attributes that differ between mentions of one span": 1},
        ),
    ],
)
def test_what_no_document_holds_is_counted(rows, expected):
    assert losses(read_ssf(sentence(*rows))) == expected


def test_what_stands_around_the_rows_is_counted():
    front = "<?xml version='1.0'?>\n<document id='d' by='x'>\n<head>\n<a b='c'>d</a>\n</head>\n<tb n='1'>\n"
    body = sentence("घर NN", id=7) + "<!-- checked -->\n" + sentence("NULL NN mtype='gap'", id=2)
    assert losses(damage_in(f"{front}{body}</tb>\n</document>")[0]) == {
        "attributes of SSF tags such as <Sentence> and <tb>": 2,
        "SSF comments and lines of text between sentences": 1,
        "SSF sentence ids that are not the sentence's number": 1,
        "NULLs of sentences without words": 1,
    }


def test_the_chains_that_groups_first_leaves_are_counted():
    documents = read_ssf(sentence("वे PRP cref='i1%1:t1,i2%1:t2' crefHead='वे:i1,वे:i2'"), groups="first")
    assert losses(documents) == {"spans' places in their later chains (--groups first)": 1}


@pytest.mark.parametrize(
    "rows", [["NULL NN {}"], ["(( NULL__NP {}", "NULL NN", "))"]], ids=["own", "chunk's"]
)
def test_a_null_takes_its_attributes_along(rows):
    attributes = "troot='यह' dmrel='k1:है' mtype='non-gap' semprop='rest' reftype='corefn'"
    documents = read_ssf(sentence(*(row.format(attributes) for row in rows), "है VM name='है'"))
    [back] = parse(render(documents, "corefud"))
    [node] = back.empty_nodes
    assert (node.lemma, node.misc) == ("यह", "Karaka=k1|Mtype=non-gap|Animacy=rest")
    assert losses(documents).items() >= values("reftype").items()
    assert losses(documents, "jsonl")["empty nodes"] == 1
    text = write_ssf([replace(documents[0], origin=None)])
    assert "dmrel='k1:" in text
    assert read_ssf(text)[0].empty_nodes == (node,)


def test_an_attribute_never_passes_for_one_of_corefuds_own():
    [back] = parse(render(read_ssf(sentence("घर NN entity='place' written='no' misc='A=b'")), "corefud"))
    assert (*back.words, *back.layers["misc"]) == ("घर", "A=b|SsfEntity=place|SsfWritten=no")
