import pytest

import hcorefkit
from hcorefkit_baselines.rules.lexicon import stem
from support.parses import paninian, universal


def found(document):
    (result,) = hcorefkit.load("rules").run([document])
    return [result.string(mention) for mention in result.mentions]


@pytest.mark.parametrize(
    ("sentence", "mentions"),
    [
        ("इस/DEM पुरानी/JJ रेल/NNC लाइन/NN पर/PSP", ["इस पुरानी रेल लाइन"]),
        ("तीन/QC नए/JJ पुल/NN और/CC कई/QF", ["तीन नए पुल"]),
        ("नाराज/JJ मीरा/NNPC जोशी/NNP ने/PSP", ["मीरा जोशी"]),
        ("पूर्व/JJ खेल/NNC मंत्री/NN मीरा/NNPC जोशी/NNP", ["पूर्व खेल मंत्री", "मीरा जोशी"]),
        ("बसपा/NNC प्रवक्ता/NN ने/PSP", ["बसपा प्रवक्ता", "बसपा"]),
        ("केरल/NNPC पर्यटन/NNPC निगम/NNP", ["केरल पर्यटन निगम", "केरल"]),
        ("सीतापुर/NNP जिले/NN में/PSP", ["सीतापुर जिले"]),
        ("खेल/NNC -/SYM कूद/NN", ["खेल - कूद"]),
        ("मीरा/NNP जी/RP ने/PSP", ["मीरा जी"]),
        ("कोई/PRP उसे/PRP घर/NN के/PSP पास/NST मिला/VM", ["उसे", "घर"]),
        ("यह/PRP तय/JJ है/VM कि/CC बस/NN आएगी/VM ।/SYM", ["यह", "बस आएगी", "बस"]),
        ("जब/PRP बस/NN आई/VM तो/CC हम/PRP चले/VM", ["जब", "बस आई", "बस", "हम"]),
        ("बस/NN छूटी/VM ,/SYM इसलिए/PRP रुके/VM", ["बस छूटी", "बस", "इसलिए"]),
    ],
)
def test_mentions_from_treebank_tags(sentence, mentions):
    assert found(paninian(sentence)) == mentions


def test_chunks_part_neighbouring_nouns():
    assert found(paninian("बच्चे/NN आम/NN खाते/VM", chunk=["B-NP", "B-NP", "B-VGF"])) == ["बच्चे", "आम"]


def test_a_universal_tree_parts_neighbouring_nouns_and_keeps_a_flat_name_whole():
    document = universal(
        "लेखिका/NOUN/compound>मीरा मीरा/PROPN/nsubj>पढ़ती जोशी/PROPN/flat:name>मीरा "
        "यह/DET/det>किताब किताब/NOUN/obj>पढ़ती पढ़ती/VERB"
    )
    assert found(document) == ["लेखिका", "मीरा जोशी", "यह किताब"]


def test_no_mention_crosses_a_sentence_end():
    assert found(universal("नया/ADJ पुल/NOUN", "सड़क/NOUN बनी/VERB")) == ["नया पुल", "सड़क"]


def test_words_without_tags_are_refused_with_the_remedy():
    with pytest.raises(hcorefkit.InputError, match="tagger"):
        found(hcorefkit.Document.from_sentences([["नया", "पुल"]]))


@pytest.mark.parametrize("forms", ["लड़का लडके लड़कों", "लड़की लड़कियाँ लड़कियों", "नेता नेताओं", "समिति समितियों"])
def test_a_noun_has_one_stem(forms):
    assert len({stem(form) for form in forms.split()}) == 1


def test_genders_have_different_stems():
    assert stem("लड़का") != stem("लड़की")
