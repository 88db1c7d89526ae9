"""Gold and predictions in one JSON record: neither may stand in for the other."""

import json

import pytest

from hcorefkit import InputError, read, score

GOLD, PREDICTED = [[[0, 0], [2, 2]]], [[[0, 0], [1, 1]]]
WORDS = {"sentences": [["राम", "आया", "वह"]]}
PLAIN = WORDS | {"clusters": GOLD}
BOTH = PLAIN | {"predicted_clusters": PREDICTED}
ONLY_PREDICTED = WORDS | {"predicted_clusters": PREDICTED}
WL = {"cased_words": ["राम", "आया", "वह"], "sent_id": [0, 0, 0]}
SPANS = [[[0, 1], [2, 3]]]


def save(path, *records, layout="lines"):
    records = [record | {"doc_key": f"d{number}"} for number, record in enumerate(records)]
    if layout == "folder":
        path.mkdir()
        for record in records:
            (path / record["doc_key"]).write_text(json.dumps(record))
    else:
        path.write_text("\n".join(map(json.dumps, records)) if layout == "lines" else json.dumps(records))
    return path


@pytest.mark.parametrize("layout", ["lines", "array", "folder"])
@pytest.mark.parametrize(
    ("records", "key"),
    [
        ((BOTH, PLAIN), "predicted_clusters"),
        ((PLAIN, BOTH), "predicted_clusters"),
        ((ONLY_PREDICTED, PLAIN), "predicted_clusters"),
        ((BOTH, WORDS), "predicted_clusters"),
        ((WL | {"span_clusters": SPANS}, BOTH), "predicted_clusters"),
        ((WL | {"clusters": SPANS, "span_clusters": []}, WL | {"clusters": SPANS}), "span_clusters"),
    ],
)
def test_a_response_with_only_some_of_its_predictions_is_refused(records, key, layout, tmp_path):
    gold = save(tmp_path / "gold", PLAIN, PLAIN)
    with pytest.raises(InputError, match=f"has no '{key}', though that of"):
        score(gold, save(tmp_path / "response", *records, layout=layout))


def test_the_error_names_both_records(tmp_path):
    with pytest.raises(InputError, match=r"lines:1: .* though that of line 2 has"):
        read(save(tmp_path / "lines", PLAIN, BOTH), clusters="predicted")
    files = sorted(save(tmp_path / "folder", BOTH, PLAIN, layout="folder").iterdir())
    with pytest.raises(InputError, match=r"d1:1: .* though that of .*d0:1 has"):
        read(files, clusters="predicted")


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ({"predicted_clusters": None}, "a null"),
        ({"pred_clusters": []}, "'pred_clusters'"),
        ({"Predictions": []}, "'Predictions'"),
    ],
)
def test_gold_never_stands_in_for_null_or_misspelt_predictions(extra, message, tmp_path):
    path = save(tmp_path / "input", PLAIN | extra)
    with pytest.raises(InputError, match=f"input:1: beside {message}"):
        read(path, clusters="predicted")
    assert read(path)[0].clusters == [[(0, 1), (2, 3)]]


def test_predictions_never_stand_in_for_some_of_the_gold(tmp_path):
    folder = save(tmp_path / "output", BOTH, ONLY_PREDICTED, layout="folder")
    with pytest.raises(InputError, match=r"d1:1: the record has no 'clusters', though"):
        score(folder, folder)


@pytest.mark.parametrize(("record", "f1"), [(BOTH, 0), (PLAIN, 1)])
def test_a_folder_whose_records_agree_is_scored(record, f1, tmp_path):
    folder = save(tmp_path / "output", record, record, layout="folder")
    assert score(folder, folder)["muc"].f1 == f1


@pytest.mark.parametrize("layout", ["lines", "array", "folder"])
@pytest.mark.parametrize("records", [(BOTH, PLAIN), (PLAIN, BOTH), (PLAIN, PLAIN), (BOTH, WORDS)])
def test_convert_never_writes_gold_as_predictions(records, layout, run, tmp_path):
    source, output = save(tmp_path / "input", *records, layout=layout), tmp_path / "response.conll"
    result = run("convert", source, "--clusters", "predicted", "-o", output)
    assert (result.exit_code, output.exists()) == (1, False)
    assert "the record has no 'predicted_clusters'" in result.stderr


def test_going_on_leaves_out_just_the_records_without_predictions(run, tmp_path):
    source = save(tmp_path / "input", PLAIN, BOTH, PLAIN, ONLY_PREDICTED)
    result = run("convert", source, "--clusters", "predicted", "--keep-going")
    written = {
        record["doc_key"]: record["clusters"] for record in map(json.loads, result.stdout.splitlines())
    }
    assert written == {"d1": PREDICTED, "d3": PREDICTED}
    assert result.exit_code != 0
