import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from hcorefkit.cli.main import cli

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")

DATA = Path(os.environ.get("HCOREFKIT_DATA", Path(__file__).parents[2] / "shared" / "data"))


@pytest.fixture(scope="session")
def data():
    """The folder of corpora and conformance files, which cannot be shipped."""
    if not DATA.is_dir():
        pytest.skip("needs the corpora: set HCOREFKIT_DATA")
    return DATA


@pytest.fixture
def run():
    """Run the command line in this process; a traceback fails the test."""

    def invoke(*arguments, stdin=None):
        return CliRunner().invoke(cli, [str(a) for a in arguments], input=stdin, catch_exceptions=False)

    return invoke
