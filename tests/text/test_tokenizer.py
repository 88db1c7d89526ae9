import pytest
from hypothesis import given
from hypothesis import strategies as st

from hcorefkit import Diagnostics, Document, read
from hcorefkit.hindi.detokenizer import with_text
from hcorefkit.hindi.spelling import canonical
from hcorefkit.hindi.tokenizer import tokenize


def cut(text):
    document = tokenize(text)
    return " ¶ ".join(" ".join(document.words[start:end]) for start, end in document.sentences)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("राम घर गया। उसने खाना खाया।", "राम घर गया । ¶ उसने खाना खाया ।"),
        ("राम गया.वह लौटा|फिर सोया॥", "राम गया . ¶ वह लौटा | ¶ फिर सोया ॥"),
        ("कौन आया?! कोई नहीं।।", "कौन आया ? ! ¶ कोई नहीं ।।"),
        ("डॉ. के. पी. राव आए। डॉ.राव गए।", "डॉ. के. पी. राव आए । ¶ डॉ. राव गए ।"),
        ("उ.प्र. में 5 कि.मी. चले.", "उ.प्र. में 5 कि.मी. चले ."),
        ("डॉ॰ राव और Mr. J. Smith U.S. गए.", "डॉ॰ राव और Mr. J. Smith U.S. गए ."),
        ("सीता आई. मोहन ने चाय पी. पी. राव गए.", "सीता आई . ¶ मोहन ने चाय पी . ¶ पी. राव गए ."),
        ("श्री आई. के. राव और ले. कर्नल आए", "श्री आई. के. राव और ले. कर्नल आए"),
        ("किताब ले. इधर आ. हाँ जी. चलो.", "किताब ले . ¶ इधर आ . ¶ हाँ जी . ¶ चलो ."),
        ("उसने किया बी.ए. वह खुश है", "उसने किया बी.ए . ¶ वह खुश है"),
        ("उसने किया बी.ए.। मोहन ने नहीं", "उसने किया बी.ए. । ¶ मोहन ने नहीं"),
        ("₹1,20,000.50, १२.५% और 10:30 पर 12/5/2020 को", "₹ 1,20,000.50 , १२.५ % और 10:30 पर 12/5/2020 को"),
        ("सन् 2004. फिर 19वीं बार 1,2", "सन् 2004 . ¶ फिर 19वीं बार 1 , 2"),
        ("माता-पिता और COVID-19 (नया)", "माता - पिता और COVID - 19 ( नया )"),
        ('वह बोला, "चलो।" "कहाँ?" राम ने पूछा।', 'वह बोला , " चलो । " ¶ " कहाँ ? " ¶ राम ने पूछा ।'),
        ("वह बोला ' चलो । ' राम चला ।", "वह बोला ' चलो । ' ¶ राम चला ।"),
        ("‘कौन है?’ का मंचन हुआ। “ठीक।”सब गए।", "‘ कौन है ? ’ का मंचन हुआ । ¶ “ ठीक । ” ¶ सब गए ।"),
        ("मैं... मैं थक गया... चलो।", "मैं ... मैं थक गया ... ¶ चलो ।"),
        ("अत: दु:ख हुआ: बहुत", "अत: दु:ख हुआ : बहुत"),
        ("\ufeffक्\u200dषमा\u00a0श्\u200cरी \u200b don't AT&T", "क्\u200dषमा श्\u200cरी don't AT&T"),
        (
            "देखें https://a.in/क?b=1.फिर a.b@c.co.in, d.com।",
            "देखें https://a.in/क?b=1 . ¶ फिर a.b@c.co.in , d.com ।",
        ),
        ("#भारत @ram 👍🏽🇮🇳 বাংলা", "#भारत @ram 👍🏽 🇮🇳 বাংলা"),
        ("", ""),
        (" \n\t\u200b\n", ""),
    ],
)
def test_words_and_sentences(text, expected):
    assert cut(text) == expected


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("राम सुबह उठकर अपने पुराने\nदोस्त से मिलने शहर चला।", "राम सुबह उठकर अपने पुराने दोस्त से मिलने शहर चला ।"),
        ("राम घर\nगया। उसने खाना खाया और सो गया।", "राम घर गया । ¶ उसने खाना खाया और सो गया ।"),
        ("भारी बारिश\nशहर में कल रात बहुत पानी बरसा।", "भारी बारिश ¶ शहर में कल रात बहुत पानी बरसा ।"),
        ("राम घर गया\nउसने खाना खाया\n", "राम घर गया ¶ उसने खाना खाया"),
        ("पहला भाग और\n \nदूसरा भाग", "पहला भाग और ¶ दूसरा भाग"),
        ("1. आम लाओ\n2. केला लाओ\n- दूध भी", "1 . आम लाओ ¶ 2 . केला लाओ ¶ - दूध भी"),
    ],
)
def test_line_breaks(text, expected, newline):
    assert cut(text.replace("\n", newline)) == expected


WORDS = "राम आई पी के डॉ बी ए है 12 ५ a www. http:// @ com"
PIECES = [*WORDS.split(), *".।|?'\"“”()-,: \n\r\u200d\u093c"]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_offsets_are_exact_and_nothing_visible_is_lost(text):
    document = tokenize(text)
    offsets = document.layers["offsets"]
    assert document.text == text
    assert [text[start:end] for start, end in offsets] == list(document.words)
    edges = [0, *(edge for span in offsets for edge in span), len(text)]
    assert edges == sorted(edges)
    assert all(document.words)
    gaps = "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    assert not any(character.isalnum() or character in ".।" for character in gaps)
    assert [word for start, end in document.sentences for word in range(start, end)] == list(
        range(len(offsets))
    )


SENTENCES = st.tuples(
    st.lists(
        st.sampled_from(
            [
                "राम",
                "वह",
                "ल\u095cका",
                "\u095bरा",
                "डॉ. राव",
                "ए\u095e. खान",
                "12.5",
                "1,200",
                "3",
                "'घर'",
                "आस-पास",
            ]
        ),
        min_size=1,
        max_size=8,
    ),
    st.sampled_from(["है", "आई", "चाय पी", "की", "दी", "ले", "गए", "प\u095dा", "सन् 2004"]),
    st.sampled_from(["§ ", " § ", "§\n", "§\n\n", '§" ', "? "]),
    st.sampled_from([" ", " ", "\n"]),
)
DECOMPOSED = {ord(composed): canonical(composed) for composed in "\u095b\u095c\u095d\u095e"}
DEVANAGARI_DIGITS = str.maketrans("0123456789", "०१२३४५६७८९")


@given(st.lists(SENTENCES, min_size=1, max_size=5), st.sampled_from(".|।"), st.booleans(), st.booleans())
def test_encoding_changes_nothing(sentences, stop, decompose, devanagari_digits):
    def analysis(text):
        document = tokenize(text)
        return list(map(canonical, document.words)), document.sentences

    template = "".join(" ".join(words) + gap + last + end for words, last, end, gap in sentences)
    variant = template.replace("§", stop).translate(DECOMPOSED if decompose else {})
    variant = variant.translate(DEVANAGARI_DIGITS if devanagari_digits else {})
    assert analysis(variant) == analysis(template.replace("§", "।"))


@pytest.mark.parametrize("unit", ["a-", "a.", "ए.", "1,", ".", "'", "a@", "www.", "क\n", "\u200d", "1. "])
def test_long_repetitive_text_is_tokenised_whole(unit):
    text = "क " + unit * 10_000
    assert "".join(tokenize(text).words) == "".join(text.split()).replace("\u200d", "")


def test_words_are_spaced_as_in_print():
    sentences = ["शीर्षक", "राम ने कहा , ' माता -JOIN पिता ( दोनों ) आए । '", "ठीक ?"]
    document = with_text(Document.from_sentences(sentence.split() for sentence in sentences))
    assert document.text == "शीर्षक\n\nराम ने कहा, 'माता-पिता (दोनों) आए।' ठीक?"
    assert tokenize(document.text).layers["offsets"] == document.layers["offsets"]
    assert tokenize(document.text).sentences == document.sentences


def test_the_treebank_is_cut_alike_whichever_stop_is_typed(data):
    documents = read(data / "hdtb-coref" / "dev", diagnostics=Diagnostics())
    agreed = total = 0
    for document in documents:
        printed = with_text(Document(document.id, document.words, document.sentences))
        ours = tokenize(printed.text)
        agreed += len(set(ours.layers["offsets"]) & set(printed.layers["offsets"]))
        total += len(document.words)
        for stop in ".|":
            retyped = tokenize(printed.text.replace("।", stop))
            assert (retyped.layers["offsets"], retyped.sentences) == (ours.layers["offsets"], ours.sentences)
    assert agreed / total > 0.999
