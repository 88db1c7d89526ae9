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

_SLOT = re.compile(r"([ABTPabt])(?::(\S+))?")
_WORD = re.compile(r"([^/~=]+)(?:/(\w+))?(~[ABT]?)?(?:=([ABTP]))?")
_FUSED = {("उस", "को"): "उसे", ("उन", "को"): "उन्हें", ("उन", "ने"): "उन्होंने"}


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
        self.cast = {}
        for role in "ABTP":
            taken = {other.noun for other in (*self.chains, *self.cast.values())}
            while (referent := self._draw(role)).noun in taken:
                pass
            self.cast[role] = referent
        self._write(self.random.choice(frames.OPENINGS.strip().splitlines()))
        sequels = self.random.sample(frames.SEQUELS.strip().splitlines(), 12)
        for _ in range(self.random.choice([1, 1, 1, 2, 3, 4])):
            frame = sequels.pop()
            if self._fits(frame):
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
        if kind < 0.45:
            surname = f" {one(frames.SURNAMES)}" if kind < 0.05 else ""
            return _Referent(one(frames.NAMES[gender]) + surname, gender, ner="person")
        if kind < 0.55:
            return _Referent(one(frames.ELDERS[gender]), gender, honoured=True)
        number = "Plur" if kind < 0.72 else "Sing"
        return _Referent(one(frames.PEOPLE[gender, number]), gender, number)

    def _fits(self, frame: str) -> bool:
        """Whether each pronoun has something to refer to, and a speaker who says "I" is one person."""
        slots = [slot[1] for token in frame.split() if (slot := _SLOT.fullmatch(token))]
        needed = {role.upper() for role in slots if role.islower()} | ({"P"} if "=P" in frame else set())
        speech = re.search("मैं|मुझे|मेरा|तुम", frame) and (self.cast["A"].plural or self.cast["B"].plural)
        return not speech and all(self.cast[role] in self.chains for role in needed)

    def _after_turn(self, frame: str) -> str:
        """At times B takes over: by pronoun where agreement tells the two apart, else by name."""
        main, other = self.cast["A"], self.cast["B"]
        if other not in self.chains or "=" in frame or self.random.random() < 0.6:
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
        self._add(*before, head, referent=referent)
        if postposition:
            self._add(_Word(postposition, "PSP"))

    def _pronoun(self, referent: _Referent, postposition: str) -> None:
        direct, stem = ("वे", "उन") if referent.plural else ("वह", "उस")
        form = _FUSED.get((stem, postposition), stem + postposition) if postposition else direct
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
    stem, feminine, plural = (form[:-2], "ई", "ए") if form.endswith("या") else (form[:-1], "ी", "े")
    if form == "हुआ":
        feminine, plural = "ई", "ए"
    if subject.gender == "Masc":
        return stem + plural
    return stem + feminine + "ं" * (subject.plural and not form.endswith(("ता", "रहा", "बैठा")))
