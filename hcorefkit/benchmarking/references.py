"""The published figures for Hindi. Each paper has its own unpublished split."""

from hcorefkit.benchmarking.results import DetectorFigures, Figure, FilterFigures, Row

#: It also quotes the rows that are named after other authors.
_LATA = "Lata et al. 2024"


def _resolver(name: str, **f1: float) -> Row:
    return Row(name=name, reference=_LATA, metrics={key: Figure(f1=value) for key, value in f1.items()})


RESOLVERS = (
    _resolver("Dakwale 2014, rules", muc=0.56),
    _resolver("Vasantlal 2017, sieves", muc=0.70),
    _resolver("DeepHCoref, MuRIL", muc=0.3462, bcub=0.2560, ceafe=0.2529, conll=0.2850),
    _resolver("DeepHCoref, IndicBERT", muc=0.4061, bcub=0.3090, ceafe=0.2980, conll=0.3377),
    _resolver("DeepHCoref, mBERT", muc=0.6185, bcub=0.5237, ceafe=0.4856, conll=0.5417),
    # As published, although the three F1 values average 55.10.
    _resolver("HMD+DeepHCoref, mBERT", muc=0.6234, bcub=0.5311, ceafe=0.4986, conll=0.5547),
    _resolver("Mishra 2024, fast-coref", conll=0.38),
    _resolver("Mishra 2024, wl-coref", conll=0.67),
)
DETECTORS = (
    Row(
        name="HMD, mBERT, high recall",
        reference=_LATA,
        detector=DetectorFigures(Figure(recall=0.8938, precision=0.3407, f1=0.4933), spans_per_word=0.4),
    ),
    Row(
        name="HMD, mBERT, high F1",
        reference=_LATA,
        detector=DetectorFigures(Figure(recall=0.6190, precision=0.8355, f1=0.7111)),
    ),
)
FILTERS = (
    Row(
        name="CNN-FCN",
        reference="the CNN-FCN singleton detection paper",
        filter=FilterFigures(
            accuracy=0.7045,
            singleton=Figure(recall=0.72, precision=0.63, f1=0.67),
            non_singleton=Figure(recall=0.69, precision=0.77, f1=0.72),
        ),
    ),
)


def references_for(rows: list[Row]) -> list[Row]:
    """The published rows of each kind that `rows` has."""
    return [
        *(RESOLVERS if any(row.metrics for row in rows) else ()),
        *(DETECTORS if any(row.detector for row in rows) else ()),
        *(FILTERS if any(row.filter for row in rows) else ()),
    ]
