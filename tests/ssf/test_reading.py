import pickle

import pytest

import hcorefkit
from hcorefkit.diagnostics import Diagnostics
from hcorefkit.document import EmptyNode, Link
from support.ssf import SAMPLE, content, read_ssf, sentence, strings

CHUNKED = sentence(
    "(( NP name='NP' drel='k1:VGF' semprop='h'",
    "छोटी JJ name='छोटी'",
    "बहन NN af='बहन,n,f,sg,3,o,0,0' enamex_type='person'",
    "ने PSP",
    "))",
    "(( NP name='NP2' drel='r6:NP3' coref=':NP'",
    "अपना PRP ref='NP'",
    "))",
    "(( NP name='NP3' drel='k2:VGF'",
    "बस्ता NN",
    "भी RP",
    "))",
    "(( VGF name='VGF' stype='declarative'",
    "खो VM",
    "दिया VAUX",
    "))",
)


def test_the_sample_has_its_chains_links_and_metadata():
    library, match, bridge = read_ssf(SAMPLE)
    assert [library.id, match.id, bridge.id] == ["library", "match", "bridge"]
    assert strings(library)[0] == ["सुनीता वर्मा", "उन्होंने", "अपनी", "वर्मा", "मैं"]
    pronoun = library.entities[0].mentions[1]
    assert (pronoun.head, pronoun.links) == (9, (Link(((0, 2),), "Anaphora-C"),))
    assert dict(match.metadata) == {"caption": "शतरंज की बाज़ी", "language": "Hindi"}


def test_layers_of_a_word():
    layers = read_ssf(SAMPLE)[0].layers
    assert {name: column[9] for name, column in layers.items()} == {
        "lemma": "वह",
        "upos": "PRON",
        "xpos": "PRP",
        "feats": "Case=Acc|Number=Sing|Person=3|Polite=Form",
        "head": 13,
        "deprel": "nsubj",
        "karaka": "k1",
        "chunk": "B-NP",
        "animacy": "h",
        "misc": "Vib=ने|Tam=ne",
    }


def test_a_span_in_two_chains_is_a_group_or_stays_in_the_first():
    match = read_ssf(SAMPLE)[1]
    assert (strings(match)[3], match.entities[3].split_antecedents) == (["दोनों खिलाड़ियों"], ("e1", "e2"))
    first = read_ssf(SAMPLE, groups="first")[1]
    assert strings(first)[0] == ["मोहन", "दोनों खिलाड़ियों", "मोहन", "उसने", "मुझसे"]
    assert len(first.entities) == 3


def test_a_span_twice_in_one_chain_counts_once():
    [document] = read_ssf(sentence("रवि NNP cref='i1%1:t1,i2%1:t1' crefHead='रवि:i1,रवि:i2'"))
    assert strings(document) == [["रवि"]]


def test_null_is_an_empty_node_and_its_children_move_up():
    match = read_ssf(SAMPLE)[1]
    assert "NULL" not in match.words
    misc = "Karaka=ccof|Chunktype=head:NULL__VGF|Mtype=gap|Animacy=rest"
    assert match.empty_nodes == (EmptyNode(2, 23, "9.1", "NULL", "जीत", "VERB", "VM", "_", "6:dep", misc),)
    assert [match.layers[name][20] for name in ("head", "deprel", "karaka")] == [19, "dep", "k1"]


def test_a_null_root_hands_over_to_a_word():
    [document] = read_ssf(
        sentence(
            "रवि NNP drel='k1:NULL'", "घर NN drel='k7p:NULL'", "NULL VM name='NULL'", ". SYM drel='rsym:NULL'"
        )
    )
    assert document.layers["head"] == (1, -1, 1)
    assert document.layers["deprel"] == ("dep", "root", "punct")


def test_gaps_nulls_and_modifiers_in_mentions():
    [document] = read_ssf(
        sentence(
            "लाल JJ cref='i1%0:t1'",
            "NULL NN cref='i1%0:t1,i2%1:t2' crefHead='NULL:i2'",
            "नया JJ acrefMod='m1%1:i1'",
            "घर NN cref='i1%1:t1' crefHead='घर:i1' crefChainHead='i1:t1'",
        )
    )
    house, zero = (entity.mentions[0] for entity in document.entities)
    assert (house.spans, house.empty_nodes, house.head) == (((0, 1), (2, 3)), (0,), 2)
    assert dict(house.attributes) == {"chain_head": "yes", "modifier": "नया"}
    assert (zero.spans, zero.empty_nodes, zero.empty_head) == ((), (0,), 0)


def test_chunks_give_a_tree_and_antecedents_lose_their_edges():
    later = sentence("(( NP name='NP'", "उसे PRP ref='..%1%NP3'", "))", id=2)
    [document] = read_ssf(CHUNKED + later)
    assert strings(document) == [["छोटी बहन", "अपना"], ["बस्ता", "उसे"]]
    assert document.entities[0].mentions[1].attributes == (("coref", ":NP"),)
    layers = document.layers
    assert layers["head"] == (1, 6, 1, 4, 6, 4, -1, 6, -1)
    assert layers["deprel"][:8] == ("amod", "nsubj", "case", "nmod", "obj", "dep", "root", "aux")
    assert layers["chunk"][:4] == ("B-NP", "I-NP", "I-NP", "B-NP")
    assert (layers["animacy"][:2], layers["ner"][1]) == (("", "h"), "person")
    assert layers["misc"][6] == "Stype=declarative"


def test_a_list_of_refs_is_a_group_and_unk_links_nothing():
    later = sentence("वे PRP name='वे' ref='..%1%NP, ..%1%NP3'", "अपने PRP ref='वे'", "कोई PRP ref='UNK'", id=2)
    [document] = read_ssf(CHUNKED + later)
    assert strings(document) == [["छोटी बहन", "अपना"], ["बस्ता"], ["वे", "अपने"], ["कोई"]]
    assert document.entities[2].split_antecedents == ("e1", "e2")


def test_shakti_output_with_nesting_bare_values_and_alternatives():
    [document] = read_ssf(
        sentence(
            "(( SSF",
            "(( NP head=pura name=NP drel=k7p:VGF",
            "(( NP name=NP2",
            "rAma NNPC name=rAma",
            "pura NNP af='pura,n,m,sg,3,o,0,0' name=pura>|<fs af='pUra,adj,f,pl,,,,'",
            "))",
            "meM PSP name=meM",
            "))",
            "(( VGF name=VGF",
            "hE VM",
            "))",
            "))",
        ),
        wx=True,
    )
    assert document.words == ("राम", "पुर", "में", "है")
    assert document.layers["lemma"][1] == "पुर"
    assert document.layers["head"] == (1, 3, 1, -1)
    assert document.layers["chunk"] == ("B-NP", "I-NP", "I-NP", "B-VGF")


def test_wx_is_noticed_and_devanagari_is_left_alone():
    found = Diagnostics()
    read_ssf(sentence("vaha PRP", "hE VM"), found)
    assert "--wx" in found.summary()
    assert read_ssf(sentence("यह PRP", "BBC NNP", "है VM"), wx=True)[0].words == ("यह", "BBC", "है")


def test_bis_tags():
    tags = ["N_NNP", "PR_PRF", "V_VM_VF", "V_VAUX", "CC_CCS", "QT_QTC", "RD_PUNC", "RP_NEG", "DM_DMD", "odd"]
    [document] = read_ssf(sentence(*(f"क {tag}" for tag in tags)))
    assert " ".join(document.layers["upos"]) == "PROPN PRON VERB AUX SCONJ NUM PUNCT PART DET X"
    assert "head" not in document.layers


def test_a_broken_header_still_gives_metadata_and_loads_no_entity(tmp_path):
    secret = tmp_path / "secret"
    secret.write_text("hidden")
    header = (
        f'<!DOCTYPE d [<!ENTITY x SYSTEM "{secret.as_uri()}">]>\n<document id="7">\n<head>\n'
        "<caption>चाय & &x;</caption>\n<original_encoding>UTF-8</format>\n"
        "<language>Urdu</language>\n</head>\n"
    )
    [document] = read_ssf(f"{header}{sentence('क NN')}</document>\n")
    assert document.metadata == (
        ("caption", "चाय & &x;"),
        ("original_encoding", "UTF-8"),
        ("language", "Urdu"),
    )


@pytest.mark.parametrize(
    ("name", "id", "named"),
    [
        ("news_id_12-a_date_3_6_2004datcout.cout.norm", "news_id_12-a_date_3_6_2004", True),
        ("my.story.ssf", "my.story", False),
    ],
)
def test_ids_from_file_names(name, id, named):
    [document] = read_ssf(sentence("क NN"), name=name)
    assert (document.id, document.origin.named) == (id, named)


def test_joined_bare_files_do_not_share_chains():
    text = "".join(sentence(f"क NN cref='i{n}%1:t1' crefHead='क:i{n}'", id=n) for n in (1, 2))
    documents = read_ssf(text.rstrip() + "\ufeff" + text)
    assert [(d.id, strings(d)) for d in documents] == [("test", [["क", "क"]]), ("test_2", [["क", "क"]])]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\t", "   "),
        lambda text: text.replace("\t", " \t ").replace("\n", "\t\n\n"),
        lambda text: text.replace("'", '"'),
        lambda text: (
            text.replace("Sentence", "SENTENCE").replace("crefHead", "CREFHEAD").replace("<fs", "<FS")
        ),
        lambda text: text.replace("='", " = '").replace("'>\n", "' />\n").replace("' />\n1\t", "'>\n1\t"),
        lambda text: (
            '<?xml version="1.0"?>\n<corpus>\n' + text.replace("</document>\n", "</document>") + "</corpus>"
        ),
    ],
)
def test_other_ways_of_saving_read_the_same(change, tmp_path):
    path = tmp_path / "saved"
    path.write_bytes(change(SAMPLE).encode())
    documents = hcorefkit.read(path, diagnostics=Diagnostics(strict=True))
    assert list(map(content, documents)) == list(map(content, read_ssf(SAMPLE)))


def test_documents_can_go_to_other_processes():
    document = read_ssf(SAMPLE)[0]
    assert content(pickle.loads(pickle.dumps(document))) == content(document)


def test_cref_on_chunks_covers_their_words_less_the_outer_edges():
    text = sentence(
        *("(( NP cref='i1%0:t1'", "' SYM", "गाँव NN", "का PSP", "))"),
        *("(( NP cref='i1%1:t1' crefHead='किसान:i1'", "किसान NN", "भी RP", "))"),
        *("(( NP cref='i2%1:t1' crefHead='उस:i2' crefType='Anaphora-C:i1'", "उस PRP", "ने PSP", "))"),
    )
    [document] = read_ssf(text)
    assert strings(document) == [["गाँव का किसान", "उस"]]
    first, second = document.mentions
    assert (first.head, second.links[0].target) == (3, first.spans)
