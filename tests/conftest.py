import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from hcorefkit.cli.main import cli

# Tests run side by side on tiny models, where threads only wait for each other.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")

DATA = Path(os.environ.get("HCOREFKIT_DATA", Path(__file__).parents[2] / "shared" / "data"))


@pytest.fixture(scope="session")
def data():
    """The folder of corpora and conformance files, which cannot be shipped."""
    if not DATA.is_dir():
        pytest.skip("needs the corpora: set HCOREFKIT_DATA")
    return DATA


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """Tests leave the user's cache alone."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HCOREFKIT_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def run():
    """Run the command line in this process; a traceback fails the test."""

    def invoke(*arguments, stdin=None):
        return CliRunner().invoke(cli, [str(a) for a in arguments], input=stdin, catch_exceptions=False)

    return invoke
