import json
from importlib.metadata import EntryPoint, EntryPoints

import pytest

from hcorefkit import registry
from hcorefkit.errors import UnavailableError, UsageError


def test_a_broken_plugin_is_listed_and_fails_alone(monkeypatch):
    points = [
        EntryPoint("sound", "json:loads", "hcorefkit.metrics"),
        EntryPoint("broken", "no_such_module:Metric", "hcorefkit.metrics"),
        EntryPoint("other", "json:dumps", "hcorefkit.formats"),
    ]
    monkeypatch.setattr(registry, "_installed", lambda: EntryPoints(points))
    assert registry.METRICS.load("sound") is json.loads
    with pytest.raises(UnavailableError, match=r"'broken' \(no_such_module:Metric\) failed to load"):
        registry.METRICS.load("broken")
    with pytest.raises(UsageError, match=r"unknown metric 'other'\. Choose from: broken, sound\."):
        registry.METRICS.load("other")
