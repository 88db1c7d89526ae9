"""The component `rules`."""

from hcorefkit.document import Document, Mention
from hcorefkit.hindi.pronouns import pronoun
from hcorefkit.systems.component import Component
from hcorefkit_baselines.rules.clauses import clause_references
from hcorefkit_baselines.rules.phrases import NounPhrases
from hcorefkit_baselines.rules.tags import word_classes


class RuleDetector(Component):
    """Finds pronouns, names, noun phrases and the clauses that pronouns point to, from tags."""

    kind = "detector"
    needs = frozenset({"upos"})
    uses = frozenset({"xpos", "chunk", "head", "deprel"})

    def process(self, document: Document) -> Document:
        classes = word_classes(document)
        spans = set(NounPhrases(document, classes).spans())
        spans.update(
            (index, index + 1)
            for index, word in enumerate(document.words)
            if classes[index] == "R" and pronoun(word)
        )
        for _, word, clause in clause_references(document, classes):
            spans.update([(word, word + 1), clause])
        return document.with_mentions(Mention.of(start, end, end - 1) for start, end in spans)
