import pytest

from hcorefkit import load
from hcorefkit.errors import HcorefkitError, UsageError
from hcorefkit.systems.spec import parse_spec
from support.components import EveryWord, SameString

pytestmark = pytest.mark.usefixtures("toys")


@pytest.mark.parametrize(
    ("spec", "parts"),
    [
        ("a", [("a", {})]),
        (" a + b ", [("a", {}), ("b", {})]),
        ("a[]", [("a", {})]),
        ("a[off=x,y, z,cut-off = 0.8]+b", [("a", {"off": "x,y,z", "cut_off": "0.8"}), ("b", {})]),
        ("a[model=runs/lr=1e+3]", [("a", {"model": "runs/lr=1e+3"})]),
        ('a[model="x[1],y=2"]+"c++/my model"', [("a", {"model": "x[1],y=2"}), ("c++/my model", {})]),
    ],
)
def test_parses(spec, parts):
    assert parse_spec(spec) == parts


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("", "cannot read"),
        ("same+", "from character 6"),
        ("gold++same", "from character 6"),
        ("same[skip=1", "cannot read"),
        ("same[skip=1]x", "cannot read"),
        ("same[skip]", "'skip' of same has no value"),
        ("same[skip=1,skip=2]", "'skip' twice"),
        ("same[colour=red]", "no option 'colour'. Choose from: skip, shortest, device"),
        ("gold[colour=red]", "It takes none"),
        ("same[shortest=long]", r"cannot start same\[shortest=long\]"),
        ("sane", "unknown component 'sane'.*same"),
        ("x" * 5000, "unknown component"),
        ("no/such/folder", "no such model folder"),
        ("same+gold", "detector 'gold' cannot follow the linker 'same'"),
        ("gold+every-word+same", "cannot follow"),
        ("same+same", "cannot follow"),
    ],
)
def test_says_what_is_wrong(spec, message):
    with pytest.raises(HcorefkitError, match=message):
        load(spec)


@pytest.mark.parametrize(
    ("spec", "parts"),
    [
        ("same", "every-word+same"),
        ("gold+same", "gold+same"),
        ("keep-names", "every-word+keep-names"),
        ("name-tagger+keep-names+same", "name-tagger+every-word+keep-names+same"),
        ("name-tagger", "name-tagger"),
    ],
)
def test_brings_the_usual_detector(spec, parts):
    assert load(spec).parts == parts


def test_usual_detector_may_be_a_component_a_longer_spec_or_nothing():
    linker = SameString()
    linker.usual_detector = EveryWord()
    assert load(linker).stages[0].component is linker.usual_detector
    linker.usual_detector = "name-tagger+tagged-names"
    assert load(["name-tagger", linker]).parts == "name-tagger+tagged-names+SameString"
    linker.usual_detector = ""
    assert load(linker).parts == "SameString"
    linker.usual_detector = None
    with pytest.raises(UsageError, match="no usual detector"):
        load(linker)


def test_options_and_device_reach_the_constructor():
    linker = load("same[skip=a,b,shortest=2]", device="cpu").stages[-1].component
    assert (linker.skip, linker.shortest, linker.device) == ("a,b", 2, "cpu")
    assert load("same[device=cuda]", device="cpu").stages[-1].component.device == "cuda"
