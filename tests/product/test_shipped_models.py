"""The shipped weights of the systems that need a pretrained encoder."""

import os
import subprocess
import sys

import pytest

import hcorefkit
from hcorefkit.errors import UnavailableError
from hcorefkit.systems.model_folder import read_config, read_settings
from hcorefkit_baselines.deephcoref.components import DETECTOR_FOLDER
from hcorefkit_baselines.deephcoref.components import SHIPPED as DEEPHCOREF
from hcorefkit_baselines.neural.components import SHIPPED as NEURAL

pytest.importorskip("torch")
pytest.importorskip("transformers")


def test_deephcoref_fits_its_networks_and_twenty_megabytes():
    from hcorefkit_baselines.deephcoref.detector import Detector
    from hcorefkit_baselines.deephcoref.resolver import Resolver
    from hcorefkit_baselines.deephcoref.settings import DetectorSettings, ResolverSettings
    from hcorefkit_baselines.learning.weights import load_weights

    load_weights(Resolver(read_settings(DEEPHCOREF, "deephcoref", ResolverSettings)), DEEPHCOREF)
    detector = DEEPHCOREF / DETECTOR_FOLDER
    load_weights(Detector(read_settings(detector, "hmd", DetectorSettings)), detector)
    assert sum(path.stat().st_size for path in DEEPHCOREF.rglob("*.*")) < 20e6


@pytest.mark.parametrize("system", ["neural", "deephcoref"])
def test_without_the_encoder_or_a_network_there_is_one_message(tmp_path, system):
    environment = {"HF_HUB_CACHE": str(tmp_path), "HCOREFKIT_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    program = [sys.executable, "-c", "from hcorefkit.cli.main import main; main()"]
    done = subprocess.run(
        [*program, "resolve", "-", "--system", system],
        input="राम आया।",
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "run once with a network" in done.stderr


@pytest.mark.parametrize(("system", "folder"), [("neural", NEURAL), ("deephcoref", DEEPHCOREF)])
def test_the_dev_score_is_that_of_the_model_card(data, system, folder):
    try:
        pipeline = hcorefkit.load(system)
    except UnavailableError:
        pytest.skip("needs the pretrained encoder, or a network to download it")
    dev = hcorefkit.read(data / "hdtb-coref" / "dev", diagnostics=hcorefkit.Diagnostics())
    conll = hcorefkit.score(dev, list(pipeline.run(dev))).conll
    assert conll == pytest.approx(read_config(folder).results["CoNLL"], abs=0.01)
    first_chain = pipeline(hcorefkit.sample_path("sample.txt").read_text("utf-8")).strings[0]
    assert first_chain[:3] == ["सुनीता वर्मा", "उन्होंने", "अपनी"]
