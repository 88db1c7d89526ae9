import errno
import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import hcorefkit
from support.encoders import STORIES, save_encoder

torch = pytest.importorskip("torch")
pytest.importorskip("onnxruntime")

from hcorefkit_baselines.learning.encoders import load_encoder, load_subwords  # noqa: E402
from hcorefkit_baselines.neural import int8_cache  # noqa: E402
from hcorefkit_baselines.neural.int8_graph import typical_inputs  # noqa: E402
from hcorefkit_baselines.neural.trainable_encoder import run_in_int8  # noqa: E402


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("HCOREFKIT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "int8"


class Source:
    def __init__(self, folder):
        self.loaded = load_subwords(folder), load_encoder(folder)
        self.ids = torch.from_numpy(self.loaded[0].windows(STORIES[0])[0].ids)[None]
        self.builds = 0

    def __call__(self):
        self.builds += 1
        time.sleep(0.05)  # long enough for a rival to arrive
        return self.loaded

    def error(self):
        subwords, encode = int8_cache.int8_encoder("key", self)
        assert subwords.pieces(STORIES[0].words) == self.loaded[0].pieces(STORIES[0].words)
        exact = self.loaded[1](input_ids=self.ids).last_hidden_state
        return relative_error(encode(self.ids, torch.ones_like(self.ids)), exact)


def relative_error(found, exact):
    return ((found - exact).norm() / exact.norm()).item()


@pytest.mark.parametrize("family", ["bert", "xlm-roberta"])
def test_int8_is_close_to_float_even_with_a_huge_channel(tmp_path, family):
    source = Source(save_encoder(tmp_path / "encoder", family))
    first = source.loaded[1].encoder.layer[0].attention.self
    source.loaded[1].embeddings.LayerNorm.bias[3] = 200
    for linear in (first.query, first.key, first.value):
        linear.bias -= 200 * linear.weight[:, 3]
    assert source.error() < 0.03


def test_training_in_int8_gives_nearly_the_float_gradient(encoder):
    source = Source(encoder)
    subwords, model = source.loaded
    target = torch.randn(*source.ids.shape, 32)

    def gradient():
        embedded = model.embeddings.word_embeddings(source.ids).requires_grad_()
        (model(inputs_embeds=embedded).last_hidden_state * target * 1e-6).sum().backward()
        return embedded.grad

    exact = gradient()
    run_in_int8(typical_inputs(model, subwords))
    assert 0 < relative_error(gradient(), exact) < 0.05


def test_a_thread_for_each_window_gives_the_vectors_of_shared_threads(encoder, monkeypatch):
    monkeypatch.setattr(torch, "get_num_threads", lambda: 2)
    subwords, int8 = int8_cache.int8_encoder("key", Source(encoder))
    windows = [window for story in STORIES for window in subwords.windows(story)] * 8
    one_by_one = torch.cat([int8.word_vectors([window]) for window in windows])
    assert torch.allclose(int8.word_vectors(windows), one_by_one, atol=1e-6)


def test_two_runs_at_once_build_it_once(encoder):
    source = Source(encoder)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _: int8_cache.int8_encoder("key", source), range(2)))
    assert source.error() < 0.03
    assert source.builds == 1


def test_an_interrupted_build_is_done_again(encoder, monkeypatch):
    def interrupt(descriptor):
        raise KeyboardInterrupt

    source = Source(encoder)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(int8_cache.os, "fsync", interrupt)
        source.error()
    assert source.error() < 0.03
    assert source.builds == 2


@pytest.mark.parametrize("name", ["graph.onnx", "words.npy", "tokenizer.json", "index.json"])
def test_a_cut_file_is_built_again(encoder, cache, name):
    source = Source(encoder)
    source.error()
    (path,) = cache.glob(f"*/{name}")
    path.write_bytes(path.read_bytes()[:20])
    assert source.error() < 0.03
    assert source.builds == 2


def test_a_new_build_removes_those_not_opened_for_a_month(encoder, cache):
    source = Source(encoder)
    for key in ("forgotten", "used"):
        int8_cache.int8_encoder(key, source)
    (cache / "mine").mkdir()
    for folder in cache.glob("*/"):
        os.utime(folder, (0, time.time() - 31 * 24 * 3600))
    for key in ("used", "new"):
        int8_cache.int8_encoder(key, source)
    assert sorted(folder.name.split("-")[0] for folder in cache.glob("*/")) == ["mine", "new", "used"]
    assert source.builds == 3


def test_it_runs_where_no_cache_can_be_made(encoder, cache):
    cache.parent.write_text("a file, where the folder should be")
    assert Source(encoder).error() < 0.03


def test_an_encoder_that_changed_in_its_folder_is_built_again(tmp_path, encoder, model, cache):
    copy = shutil.copytree(encoder, tmp_path / "copy")
    spec = f'"{model}"[encoder="{copy}",device=cpu]'
    hcorefkit.load(spec)
    save_encoder(copy, "xlm-roberta", positions=128, seed=1)
    hcorefkit.load(spec)
    assert len(list(cache.glob("*/index.json"))) == 2


def test_a_full_cache_disk_costs_no_result_and_keeps_no_part(encoder, cache, monkeypatch):
    save = int8_cache.np.save

    def save_where_there_is_room(path, array):
        if cache in path.parents:
            raise OSError(errno.ENOSPC, "No space left on device")
        save(path, array)

    monkeypatch.setattr(int8_cache.np, "save", save_where_there_is_room)
    assert Source(encoder).error() < 0.03
    assert not list(cache.glob("*/*"))
