"""Mention detection: aligned mentions, whatever their chains."""

from hcorefkit.evaluation.metric import Counts, Metric
from hcorefkit.evaluation.overlap import Overlap


class MentionDetection(Metric):
    label = "mentions"

    def count(self, overlap: Overlap) -> Counts:
        found = len(overlap.aligned)
        return found, len(overlap.gold.mentions), found, len(overlap.response.mentions)
