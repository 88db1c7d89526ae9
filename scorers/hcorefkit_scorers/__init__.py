"""Metrics, found through the `hcorefkit.metrics` entry points."""
