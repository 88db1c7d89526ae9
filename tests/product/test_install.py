"""The base package in a new environment outside the checkout. pip needs its package index here."""

import json
import subprocess
import sys
import venv

import pytest

from support.manual import ROOT, code_blocks, shell


def pip_install(scripts, *arguments):
    command = [sys.executable, "-m", "pip", "--python", scripts / "python", "install", "-q", "--no-compile"]
    subprocess.run([*command, *arguments], check=True)


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
    venv.create(folder / "environment", symlinks=True)
    pip_install(folder / "environment" / "bin", *folder.glob("*.whl"))
    return folder / "environment" / "bin"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check_the_main_jobs(scripts):
    _, first_command = code_blocks("README.md")[0]
    assert "राम ने खाना खाया" in shell(first_command.removeprefix("pip install . && "), scripts)
    report = shell(
        """
        hcorefkit sample sample.ssf | hcorefkit convert - -o gold.conllu
        hcorefkit sample response.jsonl > response.jsonl
        hcorefkit view gold.conllu response.jsonl -o page.html > /dev/null
        hcorefkit score gold.conllu response.jsonl --json
        """,
        scripts,
    )
    assert 0.5 < json.loads(report)["metrics"]["conll"]["f1"] < 1


def test_from_a_wheel_with_every_model_and_without_torch(scripts):
    check_the_main_jobs(scripts)
    (site,) = scripts.parent.glob("lib/*/site-packages")
    assert not (site / "torch").exists()
    source = ROOT / "baselines"
    shipped = [path.relative_to(source) for path in source.glob("*/*/weights/**/*.*")]
    assert len(shipped) > 10
    assert [path for path in shipped if not (site / path).is_file()] == []

    for system in ("neural", "deephcoref", "hmd", "tagger+rules+singleton-cnn+sieve"):
        command = [scripts / "hcorefkit", "resolve", "-", "--system", system]
        done = subprocess.run(command, input="राम आया।", capture_output=True, encoding="utf-8")
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
        assert 'pip install ".[neural]"' in done.stderr


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")
def test_from_a_git_url(scripts):
    pip_install(scripts, "--no-deps", "--force-reinstall", f"git+{ROOT.as_uri()}")
    check_the_main_jobs(scripts)
