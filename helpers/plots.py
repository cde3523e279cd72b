"""The few pictures that many lessons draw."""

from collections.abc import Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from numpy.typing import ArrayLike, NDArray

from .style import CLASS_COLORS, CLASS_MARKERS, INK


def scatter_classes(
    ax: Axes, x1: ArrayLike, x2: ArrayLike, y: ArrayLike, names: Sequence[str], size: float = 60
) -> list[Artist]:
    """Plot the points (x1, x2), with a colour and a marker for each class 0, 1 or 2 in y.

    >>> points = scatter_classes(ax, [290, 310], [7.0, 9.0], [0, 1], ["rejected", "admitted"])
    """
    x1, x2, y = np.asarray(x1), np.asarray(x2), np.asarray(y)
    return [
        ax.scatter(
            x1[y == k],
            x2[y == k],
            s=size * (1, 1.25, 0.85)[k],  # so that the three shapes look equally large
            color=CLASS_COLORS[k],
            marker=CLASS_MARKERS[k],
            edgecolor="white",
            linewidth=0.6,
            label=name,
            zorder=3,
        )
        for k, name in enumerate(names)
    ]


def plane(ax: Axes, steps: int = 200) -> tuple[NDArray[np.float64], ...]:
    """Cover the visible area of `ax` with a grid, so that a model can judge every point of it.

    Returns the grid's two coordinates, for contour plots, and its points as rows, for the model.

    >>> x1, x2, points = plane(ax)
    >>> x1.shape, points.shape
    ((200, 200), (40000, 2))
    """
    x1, x2 = np.meshgrid(np.linspace(*ax.get_xlim(), steps), np.linspace(*ax.get_ylim(), steps))
    return x1, x2, np.column_stack([x1.ravel(), x2.ravel()])


def shade_classes(ax: Axes, x1: ArrayLike, x2: ArrayLike, predicted: ArrayLike) -> None:
    """Tint each point of a grid from `plane` by its predicted class, and outline the regions.

    >>> x1, x2, points = plane(ax)
    >>> shade_classes(ax, x1, x2, points[:, 0] > points[:, 1])
    """
    classes = np.reshape(predicted, np.shape(x1))
    for k, color in enumerate(CLASS_COLORS):
        inside = classes == k
        if inside.any():
            ax.contourf(x1, x2, inside, levels=[0.5, 1], colors=color, alpha=0.14, zorder=0)
            ax.contour(x1, x2, inside, levels=[0.5], colors=INK, linewidths=1.2, zorder=1)


def plot_confusion(ax: Axes, matrix: ArrayLike, names: Sequence[str]) -> None:
    """Draw a confusion matrix in scikit-learn's layout: a row for each true class.

    The darker a cell, the larger its share of its row. With two classes the cells are named.

    >>> plot_confusion(ax, [[90, 10], [5, 20]], ["healthy", "ill"])
    """
    counts = np.asarray(matrix)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    shades = LinearSegmentedColormap.from_list("share", ["#F4F4F4", "#3D4F5F"])
    ticks = np.arange(len(names))
    ax.pcolormesh(ticks, ticks, shares, cmap=shades, vmin=0, vmax=1, ec="white", linewidth=2)
    for (row, column), count in np.ndenumerate(counts):
        name = ("TN\n", "FP\n", "FN\n", "TP\n")[2 * row + column] if len(names) == 2 else ""
        color = "white" if shares[row, column] > 0.6 else INK
        ax.text(column, row, f"{name}{count:,}", ha="center", va="center", color=color, size=14)
    ax.set_xticks(ticks, names, parse_math=False)
    ax.set_yticks(ticks, names, parse_math=False)
    ax.set(xlabel="Predicted class", ylabel="True class", ylim=(len(names) - 0.5, -0.5))
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
