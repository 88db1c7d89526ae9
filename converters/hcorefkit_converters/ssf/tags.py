"""AnnCorra and BIS tags, `af` morphology and Paninian labels in Universal Dependencies terms."""

from functools import lru_cache
from typing import NamedTuple

from hcorefkit_converters.ssf.attributes import escape

# A BIS tag is a path such as V_VM_VF: its most specific step that is known decides.
_BIS = {
    **dict.fromkeys(("PR", "PRF", "PRL", "PRC", "PRI"), "PRP"),
    **dict.fromkeys(("DM", "DMD", "DMR", "DMI", "DMQ"), "DEM"),
    **dict.fromkeys(("CCD", "CCS", "UT"), "CC"),
    **dict.fromkeys(("RPD", "CL"), "RP"),
    "N": "NN",
    "NNV": "NN",
    "V": "VM",
    "PRQ": "WQ",
    "PUNC": "SYM",
    "RDF": "UNK",
    "ECH": "RDP",
    "QT": "QF",
    "QTF": "QF",
    "QTC": "QC",
    "QTO": "QO",
}
_UPOS = {
    "NN": "NOUN",
    "NNP": "PROPN",
    "NST": "ADP",
    "PRP": "PRON",
    "DEM": "DET",
    "VM": "VERB",
    "VAUX": "AUX",
    "JJ": "ADJ",
    "RB": "ADV",
    "PSP": "ADP",
    "RP": "PART",
    "CC": "CCONJ",
    "WQ": "PRON",
    "QF": "DET",
    "QC": "NUM",
    "QO": "ADJ",
    "INTF": "ADV",
    "INJ": "INTJ",
    "NEG": "PART",
    "SYM": "PUNCT",
    "RDP": "X",
    "UNK": "X",
}
_COMPOUNDS = {f"{tag}C": upos for tag, upos in _UPOS.items() if tag != "NNP"} | {"NNPC": "PROPN"}
_SUBORDINATORS = {"कि", "क्योंकि", "अगर", "यदि", "ताकि", "जबकि", "हालांकि", "हालाँकि", "चूंकि", "चूँकि", "यद्यपि"}

#: Roots that `af` cannot hold go by a name.
_NAMED_ROOTS = {"COMMA": ",", "SINGLE_QUOTE": "'", "DOUBLE_QUOTE": '"'}
_ROOT_NAMES = {root: name for name, root in _NAMED_ROOTS.items()}
_CATEGORIES = {
    **dict.fromkeys(("NOUN", "PROPN"), "n"),
    **dict.fromkeys(("VERB", "AUX"), "v"),
    **dict.fromkeys(("PRON", "DET"), "pn"),
    **dict.fromkeys(("PART", "CCONJ", "SCONJ", "INTJ"), "avy"),
    "ADJ": "adj",
    "ADV": "adv",
    "ADP": "psp",
    "NUM": "num",
    "PUNCT": "punc",
}
_CASES = {"d": "Case=Nom", "o": "Case=Acc"}
_GENDERS = {"m": "Gender=Masc", "f": "Gender=Fem"}
_NUMBERS = {"sg": "Number=Sing", "pl": "Number=Plur"}
_PERSONS = {p: f"Person={p}" for p in "123"} | {f"{p}h": f"Person={p}|Polite=Form" for p in "123"}

_BY_LABEL = {
    **dict.fromkeys(("k1", "pk1", "k4a"), "nsubj"),
    **dict.fromkeys(("k4", "jk1"), "iobj"),
    **dict.fromkeys(("k2p", "k2g", "k3", "k5", "k7", "k7t", "k7p", "k7a", "mk1", "rd", "rh", "rt"), "obl"),
    **dict.fromkeys(("rsp", "ras-k1", "ras-k2", "k1u", "k2u"), "obl"),
    **dict.fromkeys(("r6", "r6-k1", "r6-k2", "nmod"), "nmod"),
    **dict.fromkeys(("nmod__relc", "nmod__k1inv", "nmod__k2inv", "nmod__pofinv"), "acl"),
    **dict.fromkeys(("pof", "pof__cn", "pof__redup"), "compound"),
    **dict.fromkeys(("adv", "sent-adv", "lwg__neg", "jjmod__intf"), "advmod"),
    **dict.fromkeys(("lwg__psp", "lwg__nst"), "case"),
    "k2": "obj",
    "k1s": "xcomp",
    "k2s": "xcomp",
    "vmod": "advcl",
    "lwg__vaux": "aux",
    "rad": "vocative",
}
_OF_CLAUSES = {"nsubj": "csubj", "obj": "ccomp", "obl": "advcl", "nmod": "acl", "advmod": "advcl"}
_INSIDE_CHUNKS = {
    "ADP": "case",
    "AUX": "aux",
    "ADJ": "amod",
    "DET": "det",
    "PRON": "det",
    "NUM": "nummod",
    "ADV": "advmod",
    "NOUN": "compound",
    "PROPN": "compound",
}


class Morphology(NamedTuple):
    lemma: str
    feats: str
    misc: str
    #: Whether `af` says more: the category, or a value such as `any` that has no universal feature.
    has_more: bool


@lru_cache(maxsize=1024)
def anncorra(tag: str) -> str:
    """The tag in upper case, and a BIS tag as its AnnCorra equivalent."""
    for step in reversed(tag.upper().split("_")):
        if step in _UPOS or step in _COMPOUNDS:
            return step
        if step in _BIS:
            return _BIS[step]
    return tag.upper()


def is_edge(tag: str) -> bool:
    """Whether this is a postposition, particle or punctuation, which a mention leaves out at its edges."""
    return anncorra(tag) in ("PSP", "RP", "SYM")


@lru_cache(maxsize=1 << 14)
def universal_tag(tag: str, word: str) -> str:
    known = anncorra(tag)
    if known == "CC" and (word in _SUBORDINATORS or "CCS" in tag):
        return "SCONJ"
    return _UPOS.get(known) or _COMPOUNDS.get(known) or ("X" if tag else "")


@lru_cache(maxsize=1 << 14)
def morphology(af: str) -> Morphology:
    """Read `af`: root, category, gender, number, person, case, vibhakti or TAM, suffix."""
    fields = af.rsplit(",", 7)  # the root may hold commas
    root, category, gender, number, person, case, vibhakti, suffix, *_ = fields + [""] * 7
    features = (_CASES.get(case), _GENDERS.get(gender), _NUMBERS.get(number), _PERSONS.get(person))
    markers = (("Vib", vibhakti), ("Tam", suffix))
    return Morphology(
        _NAMED_ROOTS.get(root, root),
        "|".join(filter(None, features)),
        "|".join(misc_item(key, value) for key, value in markers if value not in ("", "0")),
        bool(category) or sum(map(bool, features)) < sum(map(bool, (case, gender, number, person))),
    )


@lru_cache(maxsize=1 << 12)
def misc_item(key: str, value: str) -> str:
    """An item of CoNLL-U's MISC column."""
    return f"{key}={escape(value).replace('|', '%7C')}"


def misc_key(attribute: str) -> str:
    """An attribute's key in MISC, which must not be one that has a meaning in CorefUD."""
    key = attribute.capitalize()
    return f"Ssf{key}" if key in ("Entity", "Bridge", "Split", "Written") else key


@lru_cache(maxsize=1024)
def universal_relation(label: str, upos: str) -> str:
    """The relation for a Paninian label, or with no label for a word that hangs on its chunk's head."""
    if upos == "PUNCT":
        return "punct"
    if label in ("", "nmod__adj"):
        return _INSIDE_CHUNKS.get(upos, "dep")
    relation = _BY_LABEL.get(label.lower(), "dep")
    return _OF_CLAUSES.get(relation, relation) if upos in ("VERB", "SCONJ") else relation


def analysis(lemma: str, upos: str, feats: str) -> str:
    """The `af` value that says as much of this as it can."""
    given = set(feats.split("|"))
    fields = [
        next((code for code in reversed(table) if given.issuperset(table[code].split("|"))), "")
        for table in (_GENDERS, _NUMBERS, _PERSONS, _CASES)
    ]
    return ",".join([_ROOT_NAMES.get(lemma, lemma), _CATEGORIES.get(upos, ""), *fields, "", ""])
