import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import hcorefkit
from hcorefkit import Document, Mention
from hcorefkit.errors import UsageError
from hcorefkit_baselines.sieve.component import SIEVES, SieveLinker
from support.parses import links, paninian, universal

MEERA_CAME = "मीरा/NNPC जोशी/NNP/k1>आईं आईं/VM ।/SYM"

# For each sieve: sentences, anaphor, antecedent.
CASES = {
    "title": (["विधायक/NN मीरा/NNPC जोशी/NNP आईं/VM"], "मीरा जोशी", "विधायक"),
    "abbreviation": (["नदी/NNPC रक्षा/NNPC मंच/NNP (/SYM एनआरएम/NNP )/SYM"], "एनआरएम", "नदी रक्षा मंच"),
    "acronym": (["लोक/NNPC सेवा/NNPC मंच/NNP बना/VM", "लोसेमं/NNP जीता/VM"], "लोसेमं", "लोक सेवा मंच"),
    "same-name": (["सीतापुर/NNP जिले/NN में/PSP", "सीतापुर/NNP से/PSP"], "सीतापुर", "सीतापुर जिले"),
    "short-name": ([MEERA_CAME, "जोशी/NNP बोलीं/VM"], "जोशी", "मीरा जोशी"),
    "category": (["केरल/NNP में/PSP", "राज्य/NN के/PSP लिए/PSP"], "राज्य", "केरल"),
    "same-noun": (["किसान/NN आया/VM", "किसान/NN ने/PSP"], "किसान", "किसान"),
    "same-head": (["जल/NNC आयोग/NN बैठा/VM", "आयोग/NN ने/PSP"], "आयोग", "जल आयोग"),
    "predicate": (["मीरा/NNP/k1>हैं स्कूल/NN की/PSP प्रबंधक/NN/k1s>हैं हैं/VM"], "प्रबंधक", "मीरा"),
    "event": (["यह/PRP तय/JJ है/VM कि/CC बस/NN आएगी/VM ।/SYM"], "यह", "बस आएगी"),
    "time-clause": (["जब/PRP बस/NN आई/VM तो/CC चले/VM"], "जब", "बस आई"),
    "reflexive": (
        ["मीरा/NNP/k1>दी ने/PSP रवि/NNP/k4>दी को/PSP अपनी/PRP/r6>कलम कलम/NN/k2>दी दी/VM"], "अपनी", "मीरा",
    ),
    "relative": (
        ["पुल/NN/k1>गिरा कल/RB नदी/NN/k7p>गिरा में/PSP गिरा/VM जो/PRP/k1>था नया/JJ था/VM/nmod__relc>पुल"],
        "जो", "पुल",
    ),
    "first": (
        ["मीरा/NNP/k1>कहा ने/PSP रवि/NNP/k4>कहा से/PSP कहा/VM कि/CC/k2>कहा मैं/PRP/k1>आऊँगी आऊँगी/VM/ccof>कि"],
        "मैं", "मीरा",
    ),
    "second": (
        ["मीरा/NNP/k1>कहा ने/PSP रवि/NNP/k4>कहा से/PSP कहा/VM कि/CC/k2>कहा तुम/PRP/k1>आना आना/VM/ccof>कि"],
        "तुम", "रवि",
    ),
    "locative": (["मीरा/NNP/k1>गई फिर/RB पुणे/NNP/k2p>गई गई/VM", "वहाँ/PRP ठंड/NN थी/VM"], "वहाँ", "पुणे"),
    "temporal": (["पुल/NN १९९८/NNP में/PSP बना/VM", "तब/PRP सूखा/NN था/VM"], "तब", "१९९८"),
    "third": ([MEERA_CAME, "उन्होंने/PRP/k1>पी चाय/NN/k2>पी पी/VM"], "उन्होंने", "मीरा जोशी"),
}  # fmt: skip


def resolved(document, spec="sieve"):
    (result,) = hcorefkit.load(spec).run([document])
    return links(result)


@pytest.mark.parametrize("sieve", SIEVES)
def test_each_sieve_makes_its_link_and_can_be_switched_off(sieve):
    sentences, anaphor, antecedent = CASES[sieve]
    document = paninian(*sentences)
    assert (anaphor, antecedent, sieve) in resolved(document)
    assert sieve not in {kind for _, _, kind in resolved(document, f"sieve[off={sieve}]")}


@pytest.mark.parametrize("sieve", ["reflexive", "first", "second", "locative", "third"])
def test_pronouns_resolve_without_a_tree(sieve):
    sentences, anaphor, antecedent = CASES[sieve]
    document = paninian(*sentences)
    assert (anaphor, antecedent, sieve) in resolved(replace(document, layers=document.layers.only(["upos"])))


@pytest.mark.parametrize(
    ("sentence", "link"),
    [
        (  # कि hangs under the reported verb, and a name is headed by its first word
            "मीरा/PROPN/nsubj>कहा जोशी/PROPN/flat:name>मीरा ने/ADP/case>मीरा रवि/PROPN/obl>कहा से/ADP/case>रवि "
            "कहा/VERB कि/SCONJ/mark>बुलाऊँगी मैं/PRON/nsubj>बुलाऊँगी तुम्हें/PRON/obj>बुलाऊँगी बुलाऊँगी/VERB/ccomp>कहा",
            {("मैं", "मीरा जोशी", "first"), ("तुम्हें", "रवि", "second")},
        ),
        (  # the second conjunct hangs from the first, and borrows its subject
            "मीरा/PROPN/nsubj>मिली रवि/PROPN/obl>मिली से/ADP/case>रवि मिली/VERB और/CCONJ/cc>गई "
            "अपने/PRON/nmod:poss>घर घर/NOUN/obl>गई गई/VERB/conj>मिली",
            {("अपने", "मीरा", "reflexive")},
        ),
        (  # the second conjunct has a subject of its own
            "मीरा/PROPN/nsubj>रुकी रुकी/VERB और/CCONJ/cc>गया रवि/PROPN/nsubj>गया "
            "अपने/PRON/nmod:poss>घर घर/NOUN/obl>गया गया/VERB/conj>रुकी",
            {("अपने", "रवि", "reflexive")},
        ),
        (  # a relative clause that is headed by its adjective
            "पुल/NOUN/nsubj>गिरा नदी/NOUN/obl>गिरा में/ADP/case>नदी गिरा/VERB "
            "जो/PRON/nsubj>नया नया/ADJ/acl:relcl>पुल था/AUX/cop>नया",
            {("जो", "पुल", "relative")},
        ),
        (
            "मीरा/PROPN/nsubj>प्रबंधक स्कूल/NOUN/nmod:poss>प्रबंधक की/ADP/case>स्कूल प्रबंधक/NOUN हैं/AUX/cop>प्रबंधक",
            {("प्रबंधक", "मीरा", "predicate")},
        ),
        (  # the quotation comes first
            "मैं/PRON/nsubj>आऊँगी आऊँगी/VERB/parataxis>कहा ,/PUNCT/punct>कहा "
            "मीरा/PROPN/nsubj>कहा ने/ADP/case>मीरा कहा/VERB",
            {("मैं", "मीरा", "first")},
        ),
        (  # a reported clause with neither subject nor object
            "मीरा/PROPN/nsubj>कहा ने/ADP/case>मीरा रवि/PROPN/obl>कहा से/ADP/case>रवि कहा/VERB "
            "कि/SCONJ/mark>रुको "
            "मेरे/PRON/nmod:poss>घर घर/NOUN/obl>रुको रुको/VERB/ccomp>कहा",
            {("मेरे", "मीरा", "first")},
        ),
        (
            "रवि/PROPN/nmod>कहना का/ADP/case>रवि कहना/VERB है/AUX/aux>कहना कि/SCONJ/mark>जीतूँगा "
            "मैं/PRON/nsubj>जीतूँगा जीतूँगा/VERB/ccomp>कहना",
            {("मैं", "रवि", "first")},
        ),
    ],
)
def test_universal_trees(sentence, link):
    assert resolved(universal(sentence)) == link


def test_a_paninian_conjunct_borrows_the_subject_before_it():
    document = paninian(
        "मीरा/NNP/k1>मिली फिर/RB रवि/NNP/k2>मिली से/PSP मिली/VM/ccof>और और/CC "
        "अपने/PRP/r6>घर घर/NN/k2p>गई गई/VM/ccof>और"
    )
    assert resolved(document) == {("अपने", "मीरा", "reflexive")}


def test_a_personal_pronoun_avoids_the_subject_of_its_clause():
    document = paninian("रवि/NNP/k1>आया आया/VM", "मोहन/NNP/k1>देखा ने/PSP उसे/PRP/k2>देखा देखा/VM")
    assert resolved(document) == {("उसे", "रवि", "third")}


def test_the_verb_tells_the_gender_of_a_pronoun():
    sentences = "रवि/NNP/k1>और और/CC मीरा/NNP/k1>आए आए/VM", "वह/PRP/k1>थका थका/VM"
    for gender, name in (("Masc", "रवि"), ("Fem", "मीरा")):
        feats = ["Gender=Masc", "", "Gender=Fem", "", "", f"Gender={gender}"]
        assert resolved(paninian(*sentences, feats=feats)) == {("वह", name, "third")}


@pytest.mark.parametrize(
    "sentences",
    [
        ["इस/DEM साल/NN", "इस/DEM साल/NN"],
        ["मदद/NN/pof>की की/VM", "मदद/NN/pof>की की/VM"],
        ["किसान/NN आया/VM", "किसानों/NN ने/PSP"],
        ["जल/NNC आयोग/NN ने/PSP", "खेल/NNC आयोग/NN ने/PSP"],
        ["मीरा/NNPC जोशी/NNP ने/PSP", "रवि/NNPC जोशी/NNP ने/PSP"],
        ["पुणे/NNP में/PSP", "उधर/PRP ठंड/NN थी/VM"],
    ],
)
def test_what_stays_apart(sentences):
    assert resolved(paninian(*sentences)) == set()


def test_two_holders_of_one_title_stay_apart():
    document = paninian("विधायक/NN मीरा/NNP ने/PSP", "विधायक/NN रवि/NNP ने/PSP")
    assert resolved(document) == {("मीरा", "विधायक", "title"), ("रवि", "विधायक", "title")}


def test_given_mentions_need_no_heads():
    document = paninian(*CASES["third"][0]).with_mentions([Mention.of(0, 2), Mention.of(4, 5)])
    assert resolved(document, "gold+sieve") == {("उन्होंने", "मीरा जोशी", "third")}


def test_several_sieves_can_be_off():
    document = paninian(*CASES["title"][0], *CASES["same-noun"][0])
    assert resolved(document, "sieve[off=title,same-noun,same-head]") == set()


def test_an_unknown_sieve_lists_the_known():
    with pytest.raises(UsageError, match=r"'titel'.*title"):
        hcorefkit.load("sieve[off=titel]")


WORDS = "मीरा मंत्री जी अपने जो मैं आप वह यह उन्होंने यहाँ तब जब इसलिए इसके बाद कि का कहना ने ( ) , - और"
TAGS = "PROPN NOUN PRON DET ADJ NUM VERB AUX ADP CCONJ PUNCT"
LABELS = "k1 k2 ccof rs k1s nmod__relc nsubj conj flat cop acl ccomp compound obl"


@given(st.data(), st.integers(1, 14), st.sampled_from(["karaka", "deprel", None]))
def test_any_tags_tree_and_mentions_give_a_partition(data, size, labels):
    def column(values):
        return data.draw(st.lists(st.sampled_from(values), min_size=size, max_size=size))

    tree = {"head": column(range(-1, size)), labels: column(LABELS.split())} if labels else {}
    words, cut = column(WORDS.split()), data.draw(st.integers(0, size))
    document = Document.from_sentences([words[:cut], words[cut:]], upos=column(TAGS.split()), **tree)
    (detected,) = hcorefkit.load("rules").run([document])
    arbitrary = {
        (min(pair), max(pair) + 1) for pair in zip(column(range(size)), column(range(size)), strict=True)
    }
    for given_ in (detected, document.with_mentions(Mention.of(*span) for span in arbitrary)):
        linked = SieveLinker().process(given_)
        assert [mention.spans for mention in linked.mentions] == [
            mention.spans for mention in given_.mentions
        ]
