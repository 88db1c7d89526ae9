"""Short generated stories, with tags and chains.

News has few first names, few women as subjects and no two-sentence texts. These stories show the tagger and
`lite` what plain sentences look like.
"""

import re
from random import Random
from typing import NamedTuple

from hcorefkit.document import Document, Span
from hcorefkit.hindi.function_words import POSTPOSITIONS
from hcorefkit_baselines.tagger import story_frames as frames

_SLOT = re.compile(r"([ABTPabtp])(?::(\S+))?")
_WORD = re.compile(r"([^/~=]+)(?:/(\w+))?(~[ABT]?)?(?:=([ABTPI]))?")
_FUSED = {"उसको": "उसे", "इसको": "इसे", "उनको": "उन्हें", "उनने": "उन्होंने"}


class _Word(NamedTuple):
    """`None` marks a value that the frames do not know, from which nothing is learnt."""

    form: str
    xpos: str
    feats: str | None = None
    animacy: str | None = None
    ner: str | None = None


class _Referent(NamedTuple):
    noun: str
    gender: str
    number: str = "Sing"
    animacy: str = "h"
    ner: str = ""
    honoured: bool = False

    @property
    def plural(self) -> bool:
        return self.number == "Plur" or self.honoured

    @property
    def feats(self) -> str:
        return f"Gender={self.gender}|Number={self.number}|Person=3" + "|Polite=Form" * self.honoured


def _needs(frame: str) -> set[str]:
    """The roles that a frame points back at, and "speaker" if A says "I" in it."""
    roles = {role.upper() for role in re.findall(r"\b[abtp]\b|(?<==)[PI]", frame)}
    return roles | ({"speaker"} if ("=A" in frame and "अपन" not in frame) or "=B" in frame else set())


_SEQUELS = {frame: _needs(frame) for frame in frames.SEQUELS.strip().splitlines()}


def stories(count: int, seed: int) -> list[Document]:
    random = Random(seed)
    return [_Story(random).document(f"story-{number}") for number in range(count)]


class _Story:
    """One to three episodes, each with a cast of its own."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.sentences: list[list[_Word]] = [[]]
        self.chains: dict[_Referent, list[Span]] = {}
        self.cast: dict[str, _Referent] = {}
        for _ in range(random.choice([1, 1, 1, 2, 3])):
            self._episode()

    def document(self, name: str) -> Document:
        words = [word for sentence in self.sentences for word in sentence]
        return Document.from_sentences(
            [[word.form for word in sentence] for sentence in self.sentences],
            self.chains.values(),
            id=name,
            **{layer: [getattr(word, layer) for word in words] for layer in _Word._fields[1:]},
        )

    def _episode(self) -> None:
        self.cast = {"I": _Referent("मैं", "Masc")}
        for role in "ABTP":
            taken = {other.noun for other in (*self.chains, *self.cast.values())}
            while (referent := self._draw(role)).noun in taken:
                pass
            self.cast[role] = referent
        self._write(self.random.choice(frames.OPENINGS.strip().splitlines()))
        unused = dict(_SEQUELS)
        for _ in range(self.random.choice([1, 1, 1, 2, 3, 4])):
            present = {role for role, referent in self.cast.items() if referent in self.chains}
            if not (self.cast["A"].plural or self.cast["B"].plural or "I" in present):
                present.add("speaker")
            # Frames that need more than A seldom fit, so they are favoured when they do.
            fitting = [frame for frame, needs in unused.items() if needs <= present]
            odds = [4 if unused[frame] - {"A", "speaker"} else 1 for frame in fitting]
            frame = self.random.choices(fitting, odds)[0]
            del unused[frame]
            self._write(self.random.choice(frames.JOINTS))
            self._write(self._after_turn(frame))
        self._write(frames.JOINTS[0])

    def _draw(self, role: str) -> _Referent:
        def one(words: str) -> str:
            return self.random.choice(words.split())

        gender, kind = self.random.choice(["Masc", "Fem"]), self.random.random()
        if role == "T":
            return _Referent(one(frames.THINGS[gender]), gender, animacy="rest")
        if role == "P":
            nouns, ner = (frames.CITIES, "location") if kind < 0.25 else (frames.PLACES, "")
            return _Referent(one(nouns), "Masc", animacy="rest", ner=ner)
        if kind < 0.03:
            couple = f"{one(frames.NAMES['Masc'])} और {one(frames.NAMES[gender])}"
            return _Referent(couple, "Masc", "Plur", ner="person")
        if kind < 0.48:
            invented = one(frames.NAME_BEGINNINGS) + one(frames.NAME_ENDINGS[gender])
            name = invented if kind > 0.3 else one(frames.NAMES[gender])
            return _Referent(name + f" {one(frames.SURNAMES)}" * (kind < 0.07), gender, ner="person")
        if kind < 0.57:
            return _Referent(one(frames.ELDERS[gender]), gender, honoured=True)
        number = "Plur" if kind < 0.7 else "Sing"
        return _Referent(one(frames.PEOPLE[gender, number]), gender, number)

    def _after_turn(self, frame: str) -> str:
        """At times B takes over: by pronoun where agreement tells the two apart, else by name."""
        main, other = self.cast["A"], self.cast["B"]
        if other not in self.chains or "=" in frame or self.random.random() < 0.45:
            return frame
        self.cast |= {"A": other, "B": main}
        distinct = main.plural != other.plural or (main.gender != other.gender and "ा~A" in frame)
        return frame if distinct else re.sub(r"\ba\b", "A", frame, count=1)

    def _write(self, frame: str) -> None:
        for token in frame.split():
            if slot := _SLOT.fullmatch(token):
                write = self._pronoun if slot[1].islower() else self._noun
                write(self.cast[slot[1].upper()], slot[2] or "")
            elif token.startswith("@"):
                self._add(_Word(self.random.choice(frames.FILLERS[token[1:]].split()), "NN"))
            elif word := _WORD.fullmatch(token):
                self._word(*word.groups(""))

    def _noun(self, referent: _Referent, postposition: str) -> None:
        forms = referent.noun.split(":")[-1 if postposition else 0].split()
        tag = "NNP" if referent.ner else "NN"
        if not referent.ner and referent not in self.chains and not referent.plural:
            forms = ["एक"] * (self.random.random() < 0.2) + forms
        before = [_Word(form, "NNPC" if referent.ner else "QC") for form in forms[:-1]]
        head = _Word(forms[-1], tag, referent.feats, referent.animacy, referent.ner)
        if "और" in forms:
            first, last = (_Word(name, tag, None, "h", "person") for name in forms[::2])
            before, head = [first, _Word("और", "CC")], last
        self._add(*before, head, referent=referent)
        if postposition:
            self._add(_Word(postposition, "PSP"))

    def _pronoun(self, referent: _Referent, postposition: str) -> None:
        direct, stem = ("वे", "उन") if referent.plural else ("वह", "उस")
        if referent.animacy != "h" and self.random.random() < 0.35:
            direct, stem = "यह", "इस"
        elif self.random.random() < 0.1:
            direct = "वो"
        form = _FUSED.get(stem + postposition, stem + postposition) if postposition else direct
        self._add(_Word(form, "PRP"), referent=referent)

    def _word(self, form: str, tag: str, agreement: str, role: str) -> None:
        if role:
            self._add(_Word(form, "PRP"), referent=self.cast[role])
        elif agreement:
            tag = tag or ("VAUX" if self.sentences[-1][-1].xpos in ("VM", "VAUX") else "VM")
            subject = self.cast.get(agreement[1:])
            feats = subject.feats if subject and form.endswith("ा") and tag != "JJ" else None
            self._add(_Word(_agreeing(form, subject) if subject else form, tag, feats))
        else:
            self._add(_Word(form, tag or ("PSP" if form in POSTPOSITIONS else "NN")))
            if form == "।":
                self.sentences.append([])

    def _add(self, *words: _Word, referent: _Referent | None = None) -> None:
        if referent:
            start = sum(map(len, self.sentences))
            self.chains.setdefault(referent, []).append((start, start + len(words)))
        self.sentences[-1] += words


def _agreeing(form: str, subject: _Referent) -> str:
    """A masculine singular verb or adjective, in the gender and number of `subject`."""
    if form == "है":
        return "हैं" if subject.plural else form
    if subject.gender == "Masc" and not subject.plural:
        return form
    if subject.plural:
        form = form.replace("एगा", "एंगा")
    stem, feminine, plural = (form[:-2], "ई", "ए") if form.endswith("या") else (form[:-1], "ी", "े")
    if form == "हुआ":
        feminine, plural = "ई", "ए"
    if subject.gender == "Masc":
        return stem + plural
    return stem + feminine + "ं" * (subject.plural and not form.endswith(("ता", "गा", "रहा", "बैठा")))
