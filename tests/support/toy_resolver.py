"""A system whose answers a reader can work out: each pronoun refers to the last name before it."""

from hcorefkit import Mention
from hcorefkit.hindi.pronouns import pronoun
from hcorefkit.linking import link_mentions
from hcorefkit.systems.component import Component

NAMES = {"राम", "सीता"}
CONFIDENCE = 0.75


def find_mentions(document):
    found = [index for index, word in enumerate(document.words) if word in NAMES or pronoun(word)]
    return document.with_mentions(Mention.of(index, index + 1) for index in found)


def link_to_last_name(document):
    mentions, links, name = document.mentions, [], None
    for index, mention in enumerate(mentions):
        if not pronoun(document.words[mention.start]):
            name = index
        elif name is not None:
            links.append((index, name, "toy", CONFIDENCE))
    return document.with_clusters(link_mentions(mentions, links))


class ToyDetector(Component):
    kind = "detector"
    process = staticmethod(find_mentions)


class ToyLinker(Component):
    kind = "linker"
    process = staticmethod(link_to_last_name)


TOY = [ToyDetector, ToyLinker]
