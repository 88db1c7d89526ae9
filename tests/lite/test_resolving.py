import json
import os
import shutil
import subprocess
import sys
import tracemalloc
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hcorefkit
from hcorefkit import Document, Mention
from hcorefkit_baselines.calibration import calibration_error, judge_links
from hcorefkit_baselines.lite.lexicon import spelling_of
from hcorefkit_baselines.lite.settings import SHIPPED
from hcorefkit_baselines.tagger.component import SHIPPED as SHIPPED_TAGGER
from hcorefkit_baselines.tagger.stories import stories
from support.bracketed import GOLD

NEWS = (
    "वित्त मंत्री फ़रीद ख़ान ने २५ मार्च को बजट पेश किया। उन्होंने कहा कि सरकार ४० नई सड़कें बनाएगी। "
    "ख़ान के मुताबिक इन सड़कों पर २५ मार्च से काम शुरू होगा। सरकार ने अपनी योजना जारी कर दी है।"
)


@pytest.fixture(scope="module")
def lite():
    return hcorefkit.load("lite")


def test_the_first_example_through_the_command_line(run):
    result = run("resolve", "-", stdin="राम घर गया। उसने खाना खाया।\n")
    assert json.loads(result.stdout)["clusters"] == [[[0, 0], [4, 4]]]


@pytest.mark.parametrize(
    ("text", "chains"),
    [
        ("सीता बाज़ार गई। उसने सब्ज़ी खरीदी।", [["सीता", "उसने"]]),
        ("लड़का स्कूल गया। उसने पाठ पढ़ा।", [["लड़का", "उसने"]]),
        ("बच्चे मैदान में खेल रहे थे। उन्होंने गेंद खो दी।", [["बच्चे", "उन्होंने"]]),
        ("तन्वी नदी पर गई। उसने कपड़े धोए।", [["तन्वी", "उसने"]]),
        ("नानाजी कहानी सुनाते हैं। उनकी आवाज़ मीठी है।", [["नानाजी", "उनकी"]]),
        ("यश ने कहा कि मैं कल आऊँगा।", [["यश", "मैं"]]),
        ("नीलम अपनी माँ से मिलने गई।", [["नीलम", "अपनी"]]),
        ("हेमंत कानपुर गया। वहाँ उसने एक मकान खरीदा।", [["हेमंत", "उसने"], ["कानपुर", "वहाँ"]]),
        ("कुम्हार ने घड़ा बनाया। वह उसे बेचने गया।", [["कुम्हार", "वह"], ["घड़ा", "उसे"]]),
        ("आज मौसम अच्छा है। दुकानें बंद हैं।", []),
    ],
)
def test_plain_sentences(lite, text, chains):
    assert lite(text).strings == chains


def test_news_links_title_name_surname_and_pronoun(lite):
    assert ["वित्त मंत्री", "फ़रीद ख़ान", "उन्होंने", "ख़ान"] in lite(NEWS).strings


def test_initials_add_up_to_an_abbreviation():
    initials = sum(spelling_of(word)[3] for word in ["भारतीय", "जनता", "पार्टी"]) % 2**64
    assert initials == spelling_of("भाजपा")[4] == spelling_of("बीजेपी")[4] != spelling_of("सपा")[4]


@pytest.mark.parametrize(
    "respelt",
    [
        unicodedata.normalize("NFD", NEWS).replace("फ\u093c", "\u095e").replace("ड\u093c", "\u095c"),
        NEWS.replace("।", "."),
        NEWS.replace("।", "|"),
        NEWS.translate(str.maketrans("०१२३४५६७८९", "0123456789")),
    ],
)
def test_spelling_changes_no_link_or_confidence(lite, respelt):
    assert respelt != NEWS
    assert lite(respelt).document.entities == lite(NEWS).document.entities


def test_neither_the_batch_nor_gold_layers_change_a_result(lite):
    (alone,) = lite.run([GOLD])
    misleading = GOLD.with_layers(xpos=["VM"] * len(GOLD.words), chunk=["B-VGF"] * len(GOLD.words))
    assert alone.entities
    assert list(lite.run([*stories(3, seed=1), misleading]))[-1].entities == alone.entities


def test_the_thread_count_changes_nothing_and_nothing_heavy_is_imported(lite):
    script = (
        "import sys, hcorefkit; print(hcorefkit.resolve(sys.argv[1]).document.clusters);"
        "assert not {'torch', 'pandas', 'scipy', 'lightgbm'} & set(sys.modules)"
    )
    environment = os.environ | {"OMP_NUM_THREADS": "2", "OPENBLAS_NUM_THREADS": "2"}
    command = [sys.executable, "-c", script, NEWS * 10]
    printed = subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout
    assert printed.strip() == str(lite(NEWS * 10).document.clusters)


def test_given_mentions_are_all_kept_and_mostly_linked_right(lite):
    (linked,) = lite.with_given_mentions().run([GOLD], singletons="keep")
    assert [m.spans for m in linked.mentions] == [m.spans for m in GOLD.mentions]
    assert hcorefkit.score(GOLD, linked).conll > 0.7


def test_mentions_without_scores_and_with_gaps_are_linked():
    def detect(document):
        return document.with_mentions([Mention(((0, 1), (2, 3))), Mention.of(4, 5), Mention.of(7, 8)])

    document = Document.from_sentences(
        [["मोहन", "लाल", "शर्मा", "आज", "बाज़ार", "गया", "।"], ["उसने", "फल", "खरीदे", "।"]]
    )
    (linked,) = hcorefkit.load([detect, "lite"]).run([document], singletons="keep")
    assert linked.clusters == [[(0, 3), (7, 8)], [(4, 5)]]


def test_a_lower_threshold_gives_more_mentions():
    sure, doubtful = (
        next(hcorefkit.load(spec).run([GOLD])).mentions
        for spec in ("lite-mentions", "lite-mentions[threshold=0.01]")
    )
    assert set(sure) < set(doubtful)
    assert all(0.4 <= mention.score < 1 for mention in sure)
    with pytest.raises(hcorefkit.HcorefkitError, match="not a probability"):
        hcorefkit.load("lite-mentions[threshold=40]")


@settings(max_examples=40)
@given(
    st.lists(st.lists(st.sampled_from(GOLD.words) | st.text(max_size=3), min_size=1, max_size=6), max_size=4)
)
def test_any_words_give_links_that_point_back(lite, sentences):
    (result,) = lite.run([Document.from_sentences(sentences)])
    for entity in result.entities:
        for number, mention in enumerate(entity.mentions[1:], 1):
            for link in mention.links:
                assert link.target in [earlier.spans for earlier in entity.mentions[:number]]
                assert 0 < link.confidence <= 1
        assert sum(len(mention.links) for mention in entity.mentions) == len(entity.mentions) - 1


def test_a_chain_runs_through_a_long_text(lite):
    about = (
        ["मुख्यमंत्री", "देवव्रत", "चौहान", "ने", "बैठक", "बुलाई", "।"],
        ["चौहान", "ने", "कहा", "कि", "वह", "खुश", "हैं", "।"],
    )
    sentences = []
    for seed in range(4):
        between = [story.words[start:end] for story in stories(100, seed) for start, end in story.sentences]
        sentences += [*about, *between]
    (result,) = lite.run([Document.from_sentences(sentences)])
    counts = [[result.string(m) for m in entity.mentions].count("देवव्रत चौहान") for entity in result.entities]
    assert len(result.words) > 8000
    assert max(counts) == 4


def test_memory_is_linear_in_a_sentence_that_never_ends(lite):
    def peak(words):
        tracemalloc.start()
        next(lite.run([Document.from_sentences([["राम", "मंत्री", "वह", "दिल्ली"] * (words // 4)])]))
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(6000) < 4 * peak(1500)


def test_the_weights_are_small():
    files = [*SHIPPED.iterdir(), *SHIPPED_TAGGER.iterdir()]
    assert sum(path.stat().st_size for path in files) < 5_000_000


@pytest.mark.parametrize("damaged", ["tables.json", "linkers.safetensors", "tagger/tagger.safetensors"])
def test_a_damaged_model_is_named(run, tmp_path, damaged):
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    shutil.copytree(SHIPPED_TAGGER, folder / "tagger")
    (folder / damaged).write_bytes((folder / damaged).read_bytes()[:100])
    result = run("resolve", "-", "--system", folder, stdin=NEWS)
    assert result.exit_code == 1
    assert damaged in result.stderr


def test_accuracy_and_calibration_on_dev(lite, data):
    dev = hcorefkit.read(data / "hdtb-coref" / "dev", diagnostics=hcorefkit.Diagnostics())
    predicted = list(lite.run(dev))
    assert hcorefkit.score(dev, predicted, match="exact", singletons="drop").conll > 0.63
    assert calibration_error(judge_links(dev, predicted)) < 0.05
