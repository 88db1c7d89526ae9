import pytest

from hcorefkit import load
from support.toy_resolver import CONFIDENCE, TOY

spacy = pytest.importorskip("spacy")

TEXT = "राम  घर गया।\n\nउसने खाना खाया।"


@pytest.fixture
def nlp(monkeypatch):
    monkeypatch.setattr("hcorefkit.resolution.load", lambda system: load(TOY if system == "toy" else system))
    nlp = spacy.blank("hi")
    nlp.add_pipe("hcorefkit", config={"system": "toy"})
    return nlp


def check(doc):
    ram, he = doc.spans["coref_clusters_1"]
    assert [[span.text for span in chain] for chain in doc._.coref_chains] == [["राम", "उसने"]]
    assert doc.spans["coref_clusters_1"].attrs["name"] == "राम"
    assert (he._.antecedent, he._.coref_confidence) == (ram, CONFIDENCE)
    assert (ram._.antecedent, ram._.coref_confidence) == (None, None)
    assert doc._.resolved_text == TEXT.replace("उसने", "राम ने")


def test_chains_are_span_groups_with_links(nlp):
    check(nlp(TEXT))
    check(nlp(nlp(TEXT)))


def test_batches(nlp):
    empty, doc, other = nlp.pipe(["", TEXT, "कोई नहीं आया।"], batch_size=2)
    check(doc)
    assert empty._.coref_chains == other._.coref_chains == []


def test_a_mention_inside_a_token_takes_the_token(nlp):
    doc = nlp(spacy.tokens.Doc(nlp.vocab, words=["राम,", "आया।उसने", "खाया"]))
    assert [span.text for span in doc.spans["coref_clusters_1"]] == ["राम,", "आया।उसने"]


def test_documents_and_the_pipeline_can_be_saved(nlp, tmp_path):
    stored = spacy.tokens.DocBin(docs=[nlp(TEXT)], store_user_data=True).to_bytes()
    check(next(spacy.tokens.DocBin(store_user_data=True).from_bytes(stored).get_docs(nlp.vocab)))
    nlp.to_disk(tmp_path)
    check(spacy.load(tmp_path)(TEXT))
