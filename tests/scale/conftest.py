import os

import pytest

from support.scale import Shell


@pytest.fixture
def shell(tmp_path):
    if os.name != "posix":
        pytest.skip("needs POSIX signals and devices")
    shell = Shell(tmp_path)
    yield shell
    for process in shell.started:
        process.kill()


@pytest.fixture
def small_batches(monkeypatch):
    """A batch for each document."""
    monkeypatch.setattr("hcorefkit.scaling.running.BATCH_WORDS", 1)
