import pytest

from hcorefkit import sample_path

PAIR = sample_path("sample.jsonl"), sample_path("response.jsonl")


@pytest.mark.parametrize("command", ["score", "analyze", "compare"])
def test_a_format_may_be_typed_in_any_case_or_as_a_flag(run, command):
    results = [run(command, *PAIR, *way) for way in (["--csv"], ["--format", "csv"], ["--format", "CSV"])]
    assert [result.exit_code for result in results] == [0, 0, 0]
    assert "," in results[0].stdout
    assert len({result.stdout for result in results}) == 1


@pytest.mark.parametrize("command", ["score", "analyze", "compare", "view"])
def test_an_output_that_ends_in_a_slash_is_not_made_a_file(run, tmp_path, command):
    result = run(command, *PAIR, "-o", f"{tmp_path}/new/")
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert "the output is a folder" in result.stderr


def test_benchmark_refuses_such_an_output_before_it_runs_a_system(run, tmp_path):
    result = run("benchmark", PAIR[0], "--system", "lite", "-o", f"{tmp_path}/new/")
    assert result.exit_code == 1
    assert "or the folder with --save" in result.stderr
    assert "running" not in result.stderr
