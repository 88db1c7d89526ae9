import unicodedata

import pytest

from hcorefkit.hindi.wx import to_devanagari

WORDS = (
    "xeSa=देश ladZakA=लड़का dOYktara=डॉक्टर OYPisa=ऑफिस bEYMka=बॅंक jZyAxA=ज़्यादा PZOja=फ़ौज kqRNa=कृष्ण "
    "qRi=ऋषि xuHKa=दुःख hAz=हाँ meM=में gaI=गई Aie=आइए jFAna=ज्ञान kRewra=क्षेत्र arWAw=अर्थात् "
    "SAlYA=शाळा 2004=2004 .=. -JOIN=-JOIN @BBC=BBC BArawa-pAka=भारत-पाक घर=घर"
)


@pytest.mark.parametrize(("wx", "expected"), [pair.split("=") for pair in WORDS.split()])
def test_words(wx, expected):
    assert to_devanagari(wx) == unicodedata.normalize("NFC", expected)
