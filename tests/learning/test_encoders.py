from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hcorefkit import Document
from hcorefkit.errors import UnavailableError, UsageError
from support.encoders import save_encoder

encoders = pytest.importorskip("hcorefkit_baselines.learning.encoders")
transformers = pytest.importorskip("transformers")


@pytest.fixture(scope="module")
def subwords(tmp_path_factory):
    return encoders.load_subwords(save_encoder(tmp_path_factory.mktemp("bert"), positions=32))


def test_a_tokenizer_that_strips_vowel_signs_is_refused_with_the_remedy(tmp_path):
    with pytest.raises(UsageError, match=r"destroys Devanagari.*do_lower_case=False"):
        encoders.load_subwords(save_encoder(tmp_path, do_lower_case=True))


def test_an_encoder_like_indicbert_keeps_its_vowel_signs(tmp_path):
    loaded = encoders.load_subwords(save_encoder(tmp_path, "albert", keep_accents=False))
    assert loaded.pieces(["कुल"]) != loaded.pieces(["कल"])


@pytest.mark.parametrize(
    ("family", "positions", "limit"), [("bert", 64, 64), ("xlm-roberta", 66, 64), ("bert", 2048, 512)]
)
def test_windows_are_limited_by_the_positions_when_the_tokenizer_declares_no_limit(
    tmp_path, family, positions, limit
):
    assert encoders.load_subwords(save_encoder(tmp_path, family, positions=positions)).limit == limit


@pytest.mark.parametrize("family", ["bert", "xlm-roberta", "albert"])
def test_a_folder_without_tokenizer_files_is_not_taken_for_an_empty_tokenizer(tmp_path, family):
    save_encoder(tmp_path, family)
    for path in tmp_path.glob("tokenizer*"):
        path.unlink()
    with pytest.raises(UnavailableError, match="tokenizer files are missing"):
        encoders.load_subwords(str(tmp_path))


def test_a_cached_configuration_does_not_stop_the_tokenizer_from_being_downloaded(tmp_path, monkeypatch):
    whole, partial = save_encoder(tmp_path / "whole"), tmp_path / "partial"
    partial.mkdir()
    (partial / "config.json").write_bytes((Path(whole) / "config.json").read_bytes())
    for loader in (transformers.AutoConfig, transformers.AutoTokenizer):

        def hub(name, local_files_only=True, load=loader.from_pretrained, **options):
            return load(partial if local_files_only else whole)

        monkeypatch.setattr(loader, "from_pretrained", hub)
    loaded = encoders.load_subwords("mbert")
    assert loaded.pieces(["अस्पताल"]) != [[loaded.unknown]]


def test_short_names_are_pinned_and_folders_are_absolute(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine").mkdir()
    assert encoders.full_name("mBERT").startswith("google-bert/bert-base-multilingual-cased@")
    assert encoders.full_name("muril") == "google/muril-base-cased"
    assert encoders.full_name("mine") == str(tmp_path.resolve() / "mine")


WORDS = st.sampled_from(["ने", "अस्पताल", "किताबें", "क" * 300, "\u200b", "[SEP]", "।"])


@given(st.lists(st.lists(WORDS, min_size=1, max_size=40), min_size=1, max_size=8), st.integers(0, 40))
def test_windows_fit_the_encoder_and_hold_every_word_once(subwords, sentences, context):
    document = Document.from_sentences(sentences)
    windows = subwords.windows(document, context)
    assert all(len(window.ids) <= 32 for window in windows)
    found = [
        w.ids[first : last + 1].tolist() for w in windows for first, last in zip(w.first, w.last, strict=True)
    ]
    assert found == subwords.pieces(document.words)
    assert not any(subwords.closing in pieces for pieces in found)
