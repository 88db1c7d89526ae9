"""The drawing for singleton_cnn.py."""

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

#: Where each measure stands in a row of the tables.
MEASURES = {"accuracy": 6, "singleton F1": 5, "non-singleton F1": 2}


def draw_training(path, accuracies, curves):
    """Figures 5 and 6: accuracy by configuration, and by optimiser and epoch."""
    figure, (left, right) = _panels()
    left.bar_label(left.barh(list(accuracies), [100 * value for value in accuracies.values()]), fmt="%.1f")
    left.set(xlabel="test accuracy, mean of the seeds", xlim=(0, 100))
    left.invert_yaxis()
    _curves(right, curves)
    figure.savefig(path)


def draw_contexts(path, curves, widths):
    """Figure 7: the two contexts by epoch, and the scores by width of context."""
    figure, (left, right) = _panels()
    _curves(left, curves)
    for name, column in MEASURES.items():
        right.plot(list(widths), [100 * row[column] for row in widths.values()], marker="o", label=name)
    right.set(xlabel="words of context on each side", ylabel="on test, mean of the seeds")
    right.legend()
    figure.savefig(path)


def _panels():
    figure = Figure(figsize=(10, 3.4), dpi=90, layout="constrained")
    return figure, figure.subplots(1, 2)


def _curves(axes, curves):
    for name, curve in curves.items():
        axes.plot(range(1, len(curve) + 1), [100 * value for value in curve], marker=".", label=name)
    axes.set(xlabel="epoch", ylabel="dev accuracy, one seed")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend()
