"""The Hindi pronouns: class, number, and the postposition fused into each form."""

from typing import Literal, NamedTuple

from hcorefkit.hindi.spelling import folded

PronounClass = Literal["first", "second", "third", "reflexive", "relative", "locative", "temporal"]


class Pronoun(NamedTuple):
    """`plural` forms also serve as honorific singulars; `None` is either. `postposition` is "" when bare."""

    category: PronounClass
    plural: bool | None = None
    oblique: bool = False
    postposition: str = ""
    proximal: bool = False


_FUSED = ("ने", "को", "से", "में", "पर", "का", "की", "के")
_GENITIVE_ENDINGS = {"ा": "का", "ी": "की", "े": "के"}


def _paradigm(
    base: Pronoun, direct: str, stems: str, dative: str = "", ergative: str = "", genitive_stem: str = ""
) -> dict[str, Pronoun]:
    oblique = base._replace(oblique=True)
    forms = dict.fromkeys(stems.split(), oblique) | dict.fromkeys(direct.split(), base)
    fused = {stem + marker: marker for stem in stems.split() for marker in _FUSED}
    fused |= dict.fromkeys(dative.split(), "को") | dict.fromkeys(ergative.split(), "ने")
    if genitive_stem:
        fused |= {genitive_stem + ending: marker for ending, marker in _GENITIVE_ENDINGS.items()}
    return forms | {form: oblique._replace(postposition=marker) for form, marker in fused.items()}


_FORMS = {
    **_paradigm(Pronoun("first", False), "मैं", "मुझ", "मुझे", "मैंने मैने", "मेर"),
    **_paradigm(Pronoun("first", True), "हम हमीं", "हम", "हमें", genitive_stem="हमार"),
    **_paradigm(Pronoun("second", False), "तू", "तुझ", "तुझे", "तूने", "तेर"),
    **_paradigm(Pronoun("second"), "तुम तुम्हीं", "तुम", "तुम्हें", genitive_stem="तुम्हार"),
    **_paradigm(Pronoun("second"), "आप", "आप"),
    **_paradigm(Pronoun("third", False), "वह वही", "उस उसी", "उसे"),
    **_paradigm(Pronoun("third", True), "वे", "उन उन्हीं", "उन्हें उन्हे", "उन्होंने उन्होने"),
    **_paradigm(Pronoun("third", False, proximal=True), "यह यही", "इस इसी", "इसे"),
    **_paradigm(Pronoun("third", True, proximal=True), "ये", "इन इन्हीं", "इन्हें इन्हे", "इन्होंने इन्होने"),
    "वो": Pronoun("third"),
    **_paradigm(Pronoun("reflexive"), "खुद स्वयं स्वयम् आपस", "", genitive_stem="अपन"),
    **_paradigm(Pronoun("relative", False), "", "जिस", "जिसे"),
    **_paradigm(Pronoun("relative", True), "", "जिन", "जिन्हें जिन्हे", "जिन्होंने जिन्होने"),
    **_paradigm(Pronoun("relative"), "जो जहाँ जिधर", ""),
    **_paradigm(Pronoun("locative"), "वहाँ वहीं उधर", ""),
    **_paradigm(Pronoun("locative", proximal=True), "यहाँ यहीं इधर", ""),
    **_paradigm(Pronoun("temporal"), "तब तभी जब", ""),
}
PRONOUNS = {folded(form): entry for form, entry in _FORMS.items()}


def pronoun(word: str) -> Pronoun | None:
    """What `word` is as a pronoun. Bare third-person forms are also determiners: context must decide."""
    return PRONOUNS.get(folded(word))
