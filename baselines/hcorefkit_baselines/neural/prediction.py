"""Detecting and linking in one document, with one model or the mean of several."""

from collections.abc import Sequence

import numpy as np
import torch
from msgspec.structs import replace

from hcorefkit.document import Link, Mention
from hcorefkit_baselines.calibration import Calibration
from hcorefkit_baselines.learning.decoding import Choices, Joining, choices_from, clusters_from, join_entities
from hcorefkit_baselines.learning.layout import Layout, Spans
from hcorefkit_baselines.learning.pruning import best_spans, scored_mentions, without_crossing
from hcorefkit_baselines.learning.ranking import antecedent_table
from hcorefkit_baselines.neural.heads import Heads, Reading
from hcorefkit_baselines.neural.pair_features import PairFeatures
from hcorefkit_baselines.neural.settings import Settings

Readers = Sequence[tuple[Heads, Reading]]

#: A span less likely than this almost never wins a link.
CANDIDATE_THRESHOLD = 0.005
_KIND = "neural"


def detect(readers: Readers, layout: Layout, settings: Settings, threshold: float) -> list[Mention]:
    """The best spans that are mentions with a probability above `threshold`."""
    mean = torch.stack([heads.mention_scores(reading, layout).sigmoid() for heads, reading in readers]).mean(
        0
    )
    chosen = best_spans(mean, layout, settings.mention_ratio, threshold, crossing=True)
    return scored_mentions(mean.logit(), chosen)


def weigh(readers: Readers, layout: Layout, settings: Settings, mentions: Sequence[Mention]) -> list[Choices]:
    """Each mention's probabilities over its antecedents."""
    if not mentions:
        return []
    spans = Spans.covering(mentions)
    table, features = antecedent_table(layout, spans, settings.nearest), PairFeatures(layout, spans)
    given = np.array([mention.score == 1 for mention in mentions])
    scores = [heads.antecedent_scores(reading, features, table, given) for heads, reading in readers]
    return choices_from(table, torch.stack(scores).softmax(-1).mean(0))


def link(mentions: Sequence[Mention], choices: Sequence[Choices], settings: Settings) -> list[list[Mention]]:
    joinings = join_entities(choices, summed=True, eagerness=settings.eagerness)
    # The calibration discounts for false mentions, and given ones hold none.
    given = all(mention.score == 1 for mention in mentions)
    return clusters_from(
        mentions,
        choices,
        joinings,
        _KIND,
        singleton_score=0.5,
        dropped=_outscored(mentions, joinings),
        calibrate=float if given else Calibration(*settings.calibration).__call__,
    )


def soft_labels(mentions: Sequence[Mention], choices: Sequence[Choices]) -> list[Mention]:
    """Every candidate with a link to each likely antecedent: all that a student can learn from."""
    return [
        replace(
            mention, links=tuple(Link(mentions[n].spans, _KIND, round(p, 4)) for n, p in antecedents.items())
        )
        for mention, (_, antecedents) in zip(mentions, choices, strict=True)
    ]


def _outscored(mentions: Sequence[Mention], joinings: Sequence[Joining]) -> frozenset[int]:
    """Detected spans that are another reading of a likelier one: they cross it, or share an edge word and
    the entity with it."""
    linked = {n for number, (entity, _) in enumerate(joinings) if entity != number for n in (number, entity)}
    scores = {
        n: m.score for n, m in enumerate(mentions) if m.score is not None and m.score < 1 and n in linked
    }
    edges: set[tuple[int, str, int]] = set()
    kept = {}
    for number in sorted(scores, key=lambda n: -scores[n]):
        mention, entity = mentions[number], joinings[number].entity
        own = {(entity, "start", mention.start), (entity, "end", mention.end)}
        if not own & edges:
            edges |= own
            kept[mention.start, mention.end] = number
    return frozenset(scores.keys() - {kept[span] for span in without_crossing(kept)})
