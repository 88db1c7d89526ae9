import pytest

import hcorefkit
from support.encoders import DEV, SAME_AGAIN, STORIES, save_encoder

SMALL = {"layers": 3, "frozen_layers": 1, "rank": 4, "hidden": 32, "span_size": 32, "max_span_width": 4}


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    for module in ("torch", "transformers", "onnxruntime"):
        pytest.importorskip(module)
    return save_encoder(tmp_path_factory.mktemp("encoder"), "xlm-roberta", positions=128)


@pytest.fixture(scope="session")
def train(encoder):
    def run(folder, settings=(), dev=DEV, **options):
        chosen = {"encoder": encoder, **SMALL, "epochs": 3, **dict(settings)}
        return hcorefkit.train("neural", STORIES, dev, folder, settings=chosen, **options)

    return run


@pytest.fixture(scope="session")
def model(tmp_path_factory, train):
    """It knows the stories by heart."""
    settings = {
        "epochs": 60,
        "patience": 60,
        "dropout": 0,
        "encoder_dropout": 0,
        "average": 0,
        "mention_ratio": 1,
    }
    rates = {"learning_rate": 0.01, "head_learning_rate": 0.01}
    return train(tmp_path_factory.mktemp("neural") / "model", settings | rates, dev=SAME_AGAIN)
