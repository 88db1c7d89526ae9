import re

import pytest

from hcorefkit import Mention
from hcorefkit.errors import UsageError
from hcorefkit.hindi.tokenizer import tokenize
from hcorefkit.linking import link_mentions
from hcorefkit.resolution.rewriting import resolved_text


def marked(text):
    """The document of `text`, with its [bracketed] phrases as one chain."""
    document = tokenize(re.sub(r"[\[\]]", "", text))
    starts = [start for start, _ in document.layers["offsets"]]
    ends = [end for _, end in document.layers["offsets"]]
    mentions = [
        Mention.of(starts.index(match.start() - 2 * n), ends.index(match.end() - 2 * n - 2) + 1)
        for n, match in enumerate(re.finditer(r"\[.*?\]", text, re.DOTALL))
    ]
    return document.with_clusters([mentions])


def second_sentence(document):
    return resolved_text(document).split("। ", 1)[1]


@pytest.mark.parametrize(
    ("pronoun", "expected"),
    [
        ("[उसने]", "राम ने"),
        ("[उसे]", "राम को"),
        ("[उसको]", "राम को"),
        ("[उसकी]", "राम की"),
        ("[उसका]", "राम का"),
        ("[उसके] लिए", "राम के लिए"),
        ("[उससे]", "राम से"),
        ("[उसमें]", "राम में"),
        ("[उस] पर", "राम पर"),
        ("[उस पर]", "राम पर"),
        ("[इसने]", "राम ने"),
        ("[उन्होंने]", "राम ने"),
        ("[उन्हें]", "राम को"),
        ("[वह] घर गया", "राम घर गया"),
        ("[वो] भी", "राम भी"),
    ],
)
def test_the_fused_postposition_is_written_out(pronoun, expected):
    assert second_sentence(marked(f"[राम] आया। {pronoun}")) == expected


@pytest.mark.parametrize(
    ("antecedent", "pronoun", "expected"),
    [
        ("[लड़का] आया", "उसने", "लड़के ने"),
        ("[ल\u095cका] आया", "उसने", "ल\u095cके ने"),
        ("[एक छोटा लड़का] आया", "उसे", "छोटे लड़के को"),
        ("[बच्चे] आए", "उन्हें", "बच्चों को"),
        ("[लड़कियाँ] आईं", "उन्होंने", "लड़कियों ने"),
        ("[महिलाएं] आईं", "उनकी", "महिलाओं की"),
        ("[किताबें] आईं", "उनमें", "किताबों में"),
        ("[मधुमक्खियाँ] आईं", "उन्हें", "मधुमक्खियों को"),
        ("[दो किसान] आए", "उन्होंने", "दो किसानों ने"),
        ("[कुछ लोग] आए", "उन्होंने", "कुछ लोगों ने"),
        ("[तीन भाई] आए", "उन्होंने", "तीन भाइयों ने"),
        ("[कई डाकू] आए", "उन्होंने", "कई डाकुओं ने"),
        ("[कछुआ] आया", "उसने", "कछुए ने"),
        ("[दूधवाला] आया", "उसने", "दूधवाले ने"),
        ("[नया छात्र] आया", "उसने", "नए छात्र ने"),
        ("[मोहन का बड़ा बेटा] आया", "उसने", "मोहन के बड़े बेटे ने"),
        ("[यह कंपनी] बढ़ी", "उसने", "इस कंपनी ने"),
        ("[राम और सीता] आए", "उन्होंने", "राम और सीता ने"),
        ("[लड़का और लड़की] आए", "उन्होंने", "लड़के और लड़की ने"),
        ("[पिता] आए", "उन्होंने", "पिता ने"),
        ("[राजा] आया", "उसने", "राजा ने"),
        ("[नेता] आया", "उसने", "नेता ने"),
        ("[सीता] आई", "उसने", "सीता ने"),
        ("[अनुष्का] घर गई", "उसने", "अनुष्का ने"),
        ("[डॉ. खुराना] आए", "उन्होंने", "डॉ. खुराना ने"),
        ("[खुराना] ने कहा", "उन्हें", "खुराना को"),
        ("[छोटे लड़के] ने कहा", "वह", "छोटा लड़का"),
        ("[मोहन के भाई] ने कहा", "वह", "मोहन का भाई"),
        ("[मोहन के भाई] ने कहा", "वे", "मोहन के भाई"),
        ("[बच्चों] ने कहा", "वे", "बच्चे"),
        ("[लड़कियों] ने कहा", "वे", "लड़कियाँ"),
        ("[इन अधिकारियों] ने कहा", "वे", "ये अधिकारी"),
        ("[नेताओं] ने कहा", "वे", "नेता"),
        ("[राम ने] कहा", "उसे", "राम को"),
        ("कल शाम हमारे घर [मोहन\nसिंह] आया", "उसने", "मोहन सिंह ने"),
        ("[ये लड़का] आया", "उसे", "इस लड़के को"),
        ("[वह लड़के] आए", "उन्हें", "उन लड़कों को"),
        ("[इस लड़के] ने कहा", "वे", "ये लड़के"),
        ("[इस कंपनी] ने कहा", "उन्होंने", "इस कंपनी ने"),
        ("[वस्तुएँ] आईं", "उन्हें", "वस्तुओं को"),
        ("[मातायें] आईं", "उन्हें", "माताओं को"),
        ("[गायें] आईं", "उन्हें", "गायों को"),
        ("[कुआँ] गहरा है", "उसमें", "कुएँ में"),
        ("[कुएँ] में पानी है", "वह", "कुआँ"),
        ("[लड़के और लड़कियाँ] आए", "उन्होंने", "लड़कों और लड़कियों ने"),
        ("[दो किसान और एक मज़दूर] आए", "उन्होंने", "दो किसानों और एक मज़दूर ने"),
        ("[छोटे और प्यारे बच्चे] आए", "उन्होंने", "छोटे और प्यारे बच्चों ने"),
        ("[एक लाख रुपये] मिले", "उनसे", "एक लाख रुपयों से"),
        ("[एक साल का बच्चा] आया", "उसने", "एक साल के बच्चे ने"),
        # The form cannot be known from the words.
        ("[सरायें] बनीं", "उनमें", "उनमें"),
        ("[लड़कों-लड़कियों] ने कहा", "वे", "वे"),
        ("[राम के पिता] आए", "वह", "वह"),
        ("[गुब्बारा] उड़ा", "उसे", "उसे"),
        ("[चमकीला पत्थर] गिरा", "उसे", "उसे"),
        ("[किसान] आए", "उन्होंने", "उन्होंने"),
        ("[गुब्बारों] को देखो", "वे", "वे"),
        ("[बच्चों] ने कहा", "उसने", "उसने"),
        ("[उसकी बहन] आई", "उसने", "उसने"),
        ("[बिजली नहीं मिलेगी]", "इसकी", "इसकी"),
    ],
)
def test_the_antecedent_takes_the_case_of_the_pronoun(antecedent, pronoun, expected):
    assert second_sentence(marked(f"{antecedent}। [{pronoun}] फिर")) == f"{expected} फिर"


@pytest.mark.parametrize(
    "sentence",
    [
        "[उस] आदमी ने कहा",
        "[उस आदमी] ने कहा",
        "[वह] आदमी गया",
        "[यह] बात सही है",
        "[वे] दोनों गए",
        "[अपना] काम करो",
        "[मैं] और [तुम] चलें",
        "[जो] आया [वह] गया",
        "जो आया [उसे] रोको",
        "[उसी] ने कहा",
        "[इसके] बाद बारिश हुई",
        "[वहाँ] कोई नहीं",
    ],
)
def test_words_that_are_not_plain_pronouns_stay(sentence):
    document = marked(f"[राम] आया। {sentence}।")
    assert resolved_text(document) == document.text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[राम के पिता] ने कहा। [वह] कल आएँगे।", "राम के पिता कल आएँगे।"),
        ("[बच्चों] ने कहा। [वो] गए।", "बच्चे गए।"),
        ("[छोटे लड़के] ने कहा। [ये] गया।", "छोटा लड़का गया।"),
        ("[छोटे लड़के] ने कहा। [वह] खरीदे गए कपड़े पहनता है।", "छोटा लड़का खरीदे गए कपड़े पहनता है।"),
        ("[राम] आया। [वह] घर जाता है।", "राम घर जाता है।"),
        ("[राम] आया। [वह] डॉक्टर है।", "राम डॉक्टर है।"),
        ("[राम] आया। [उसने] कहा कि [राम] भूखा है।", "राम ने कहा कि राम भूखा है।"),
        ("[अमित] और सीता आए। [उसने] खाया।", "अमित ने खाया।"),
        ("सीता आई और [अमित] आए। [उन्होंने] खाया।", "अमित ने खाया।"),
    ],
)
def test_the_replacement_fits_its_clause(text, expected):
    assert second_sentence(marked(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "[एक लड़का] था। [उसका] नाम [मोहन] था।",
        "[तथ्य] [यह] है कि बारिश हुई।",
        "[राम] घर गया। [वह] घर बहुत पुराना था।",
        "[अमित] और सुमित आए। [वे] देर से पहुँचे।",
        "अमित और [सुमित] आए। [उन्हें] सज़ा मिली।",
        "[पुलिस] आई। [वे] थके हैं।",
        "[हर लड़का] चाहता है कि [उसे] इनाम मिले।",
        "[कौन] आया? [उसने] क्या कहा?",
    ],
)
def test_a_pronoun_stays_where_the_noun_would_change_the_sense(text):
    document = marked(text)
    assert resolved_text(document) == document.text


def test_a_percentage_is_not_taken_for_a_confidence():
    with pytest.raises(UsageError, match="not a probability"):
        resolved_text(marked("[राम] आया। [वह] गया।"), 50)


def test_a_pronoun_before_its_noun_stays():
    assert resolved_text(marked("[उसने] देखा। [राम] हँसा। [वह] गया।")) == "उसने देखा। राम हँसा। राम गया।"


def test_a_name_is_preferred_and_the_rest_is_untouched():
    text = '\ufeff [एक लड़का]  आया .\r\n\r\n\tनाम [मोहन] था|"[उसने]\u00a0१२ आम खाए" '
    assert resolved_text(marked(text)) == marked(text).text.replace("उसने", "मोहन ने")


def test_a_doubtful_link_cuts_off_all_that_hangs_on_it():
    document = marked("[राम] आया। [उसने] खाया। [वह] सोया। [उसे] जगाओ।")
    links = [(1, 0, "", 0.9), (2, 1, "", 0.4), (3, 2, "", 0.99)]
    document = document.with_clusters(link_mentions(document.mentions, links))
    assert resolved_text(document) == "राम आया। राम ने खाया। वह सोया। उसे जगाओ।"
    assert resolved_text(document, 0.3) == "राम आया। राम ने खाया। राम सोया। राम को जगाओ।"


def test_a_determiner_marked_inside_its_own_phrase_stays():
    document = tokenize("वह पहलवान आया। उसने खाया।")
    chain = [Mention.of(0, 2), Mention.of(0, 1), Mention.of(4, 5)]
    assert resolved_text(document.with_clusters([chain])) == "वह पहलवान आया। उस पहलवान ने खाया।"


def test_a_pronoun_in_two_entities_stays():
    document = marked("[राम] [सीता] आए। [उन्होंने] खाया।")
    ram, sita, they = document.mentions
    assert resolved_text(document.with_clusters([[ram, they], [sita, they]])) == document.text


@pytest.mark.parametrize(
    ("text", "layers", "expected"),
    [
        ("[खुराना] आए। [उन्होंने]", {"xpos": "NNP"}, "खुराना ने"),
        ("[किसान] आए। [उन्होंने]", {"feats": "Number=Plur"}, "किसानों ने"),
        ("[गुब्बारों] से। [वे]", {"feats": "Gender=Masc|Number=Plur", "lemma": "गुब्बारा"}, "गुब्बारे"),
        ("[गुब्बारा] उड़ा। [उसे]", {"upos": "NOUN", "feats": "Gender=Masc"}, "गुब्बारे को"),
        ("[श्रोता] आया। [उसे]", {"upos": "NOUN", "feats": "Gender=Masc"}, "उसे"),
        ("[राम] आया। [वह] पहलवान", {"upos": "DET"}, "वह पहलवान"),
    ],
)
def test_tags_settle_what_words_cannot(text, layers, expected):
    document = marked(text)
    columns = {name: [value] * len(document.words) for name, value in layers.items()}
    assert second_sentence(document.with_layers(**columns)) == expected
