"""Who does what to whom, in Paninian terms, from a Paninian tree, a Universal tree, or postpositions alone.

The three come out in one shape. Conjunctions and कि govern nothing: a conjunct has the governor and role
of the whole coordination, a reported clause hangs from the verb of speech, and a name's last word heads it.
"""

from collections.abc import Iterator, Sequence

from hcorefkit.document import Document
from hcorefkit.hindi.pronouns import pronoun

#: Real trees are shallower. The bound also ends the climb in a damaged tree with a cycle.
_DEEPEST = 30
_UNIVERSAL = {
    "nsubj": "k1", "obl:agent": "k1", "nsubj:pass": "k2", "obj": "k2", "ccomp": "k2", "parataxis": "k2",
    "iobj": "k4", "nmod:poss": "r6", "obl:tmod": "k7t", "acl:relcl": "nmod__relc", "appos": "rs",
    "compound:lvc": "pof", "compound": "pof__cn", "acl": "nmod", "advcl": "vmod", "xcomp": "vmod",
}  # fmt: skip
_BY_POSTPOSITION = {
    "ने": "k1", "को": "k4", "से": "k4", "का": "r6", "की": "r6", "के": "r6", "में": "k7", "पर": "k7",
}  # fmt: skip
_NON_FINITE = ("ने", "कर", "के")
_LIGHT_VERBS = ("कर", "किय", "किए", "की", "हो", "हु", "दे", "दि", "दी", "ले", "लि", "ली", "लग", "जता")
#: X का कहना है is "X says".
_SAYINGS = ("कहना", "मानना")


class Syntax:
    """Each word's `governor` and `role`. Conjuncts of one coordination share a value in `coordination`."""

    def __init__(self, document: Document, words: Sequence[str], classes: str) -> None:
        self._words = words
        self._classes = classes
        self.governor = [-1] * len(words)
        self.role = [""] * len(words)
        self.coordination: dict[int, int] = {}
        self.copular: set[int] = set()
        layers = document.layers
        if "head" in layers and "karaka" in layers:
            self._read_paninian(layers["head"], layers["karaka"])
        elif "head" in layers and "deprel" in layers:
            self._read_universal(layers["head"], layers["deprel"])
        else:
            for start, end in document.sentences:
                self._guess(start, end)
        self._arguments: dict[tuple[int, str], int] = {}
        for word, verb in enumerate(self.governor):
            if verb >= 0:
                self._arguments.setdefault((verb, self.role[word]), word)
        self._promote_sayers()
        self._share_subjects()

    def argument(self, verb: int, *roles: str) -> int | None:
        """The word in the first of `roles` that `verb` has."""
        for role in roles:
            if (word := self._arguments.get((verb, role))) is not None:
                return word
        return None

    def upwards(self, word: int) -> Iterator[int]:
        """`word`, its governor, and so on to the root."""
        for _ in range(_DEEPEST):
            if word < 0:
                return
            yield word
            word = self.governor[word]

    def reporting_verbs(self, word: int) -> Iterator[int]:
        """The verbs (or nouns, as in दावा किया कि) whose reported clause holds `word`, innermost first."""
        for clause in self.upwards(self.governor[word]):
            if (
                self.role[clause] in ("k2", "k1s", "rs")
                and self.argument(clause, "k1", "k2", "k4a") is not None
            ):
                above = self.governor[clause]
                if above >= 0:
                    yield above if self.role[clause] != "rs" else self.governor[above]

    def is_reported(self, word: int) -> bool:
        return next(self.reporting_verbs(word), None) is not None

    def postposition(self, word: int) -> str:
        """The case marker fused into or following `word`, or "+" for a compound one such as के लिए."""
        entry = pronoun(self._words[word])
        fused = entry.postposition if entry else ""
        following = self._classes[word + 1 : word + 3]
        if not following.startswith("S"):
            return fused
        return "+" if fused or following == "SS" else self._words[word + 1]

    def _read_paninian(self, parents: Sequence[int], labels: Sequence[str]) -> None:
        for word in range(len(parents)):
            top = word
            for _ in range(_DEEPEST):
                if labels[top] != "ccof" or parents[top] < 0 or self._classes[parents[top]] == "V":
                    break
                top = parents[top]
            self.governor[word], self.role[word] = parents[top], labels[top]
            if top != word:
                self.coordination[word] = parents[word]

    def _read_universal(self, parents: Sequence[int], labels: Sequence[str]) -> None:
        last_word = {parents[word]: word for word, label in enumerate(labels) if label.startswith("flat")}
        for word, label in enumerate(labels):
            if label.startswith("flat"):
                continue
            head = last_word.get(word, word)
            top = parents[word] if label == "conj" and parents[word] >= 0 else word
            if top != word:
                self.coordination[head] = self.coordination[last_word.get(top, top)] = top
            self.governor[head] = last_word.get(parents[top], parents[top])
            self.role[head] = _UNIVERSAL.get(labels[top], "")
            if labels[top] in ("obl", "nmod", "iobj"):
                self.role[head] = _BY_POSTPOSITION.get(self.postposition(head), self.role[head])
            elif label == "compound" and self._classes[parents[word]] == "V":
                self.role[head] = "pof"
            elif label == "acl" and parents[word] < word:
                self.role[head] = "nmod__relc"
        # A copula hangs from its complement, which then stands for the clause.
        self.copular = {
            last_word.get(parents[w], parents[w]) for w, label in enumerate(labels) if label == "cop"
        }

    def _guess(self, start: int, end: int) -> None:
        """Each noun belongs to the next finite verb, in the role that its postposition suggests."""
        classes, words = self._classes, self._words
        waiting: list[int] = []
        reporting = verb = -1
        for word in range(start, end):
            following = classes[word + 1] if word + 1 < end else "x"
            if classes[word] == "N" and following == "V" and words[word + 1].startswith(_LIGHT_VERBS):
                self.governor[word], self.role[word] = word + 1, "pof"
            elif classes[word] == "R" or (classes[word] in "PN" and following not in "PpNn"):
                waiting.append(word)
            elif words[word] == "कि":
                reporting = verb
            elif (
                classes[word] == "V"
                and (following in "AxC" or word + 2 >= end)
                and not words[word].endswith(_NON_FINITE)
            ):
                verb = word
                self._guess_roles(waiting, verb)
                waiting = []
                self.governor[verb], self.role[verb] = reporting, "k2" if reporting >= 0 else ""
                self.coordination[verb] = max(start, reporting)

    def _guess_roles(self, nouns: list[int], verb: int) -> None:
        markers = [self.postposition(noun) for noun in nouns]
        has_subject = "ने" in markers
        for noun, marker in zip(nouns, markers, strict=True):
            self.governor[noun], self.role[noun] = verb, _BY_POSTPOSITION.get(marker, "")
            entry = pronoun(self._words[noun])
            if not marker and not (entry and entry.category in ("reflexive", "locative", "temporal")):
                self.role[noun] = "k2" if has_subject else "k1"
                has_subject = True

    def _promote_sayers(self) -> None:
        for word, form in enumerate(self._words):
            if form in _SAYINGS and word:
                sayer = word - 2 if self._words[word - 1] == "का" else word - 1
                if sayer >= 0 and self.postposition(sayer) == "का":
                    self.role[sayer] = "k1"
                    self._arguments[word, "k1"] = self._arguments[word + 1, "k1"] = sayer

    def _share_subjects(self) -> None:
        """A conjoined clause without a subject has that of the one before."""
        latest: dict[int, int] = {}
        for word, coordination in sorted(self.coordination.items()):
            if (word, "k1") in self._arguments:
                latest[coordination] = self._arguments[word, "k1"]
            elif coordination in latest:
                self._arguments[word, "k1"] = latest[coordination]
