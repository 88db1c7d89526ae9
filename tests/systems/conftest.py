import pytest

from support.components import install_toys


@pytest.fixture
def toys(monkeypatch):
    install_toys(monkeypatch)
