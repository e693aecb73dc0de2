r"""A partial derivative is the slope along one axis. With $e_j$ the unit vector of weight $j$,

$$\frac{\partial E}{\partial w_j} \approx
  \frac{E(w + \varepsilon e_j) - E(w - \varepsilon e_j)}{2\varepsilon}.$$

In the Taylor series of the two errors the even terms cancel, so the estimate is off by a multiple
of $\varepsilon^2$, where a one-sided difference is off by a multiple of $\varepsilon$. It costs
$2d$ evaluations of the error: too slow to train with, but the standard way to test a gradient.
"""

import numpy as np

from autograder.authoring import Code, Matrix, Vector

from ..ch1_sigmoid.sigmoid import sigmoid
from ..ch2_likelihood.cross_entropy import cross_entropy
from ..data import labelled_data, positive
from .gradient import gradient


def numerical_gradient(w: Vector, X: Matrix, y: Vector, eps: float) -> Vector:
    """Estimate the gradient of `cross_entropy` at w by central differences.

    Entry j is the slope between the two points that differ from w only in
    that w[j] is moved by +eps and by -eps. Use eps as given, even if large.

    w is (d,), X is (N, d) and already has its column of ones, and y is (N,)
    with labels -1 or +1. The result is (d,).

    >>> X = np.array([[1.0, -2.0], [1.0, 1.0], [1.0, 2.0]])
    >>> y = np.array([-1, -1, 1])
    >>> numerical_gradient(np.array([0.5, 1.0]), X, y, 0.5).round(4)
    array([0.3072, 0.0823])
    """
    ### BEGIN SOLUTION
    moves = eps * np.eye(len(w))
    rises = [cross_entropy(w + move, X, y) - cross_entropy(w - move, X, y) for move in moves]
    return np.array(rises) / (2 * eps)
    ### END SOLUTION


exercise = Code(
    numerical_gradient,
    points=2,
    hints=[
        "Loop over the weights. For each, evaluate the error twice, with only that weight moved.",
        "A slope is rise over run. How far apart are your two points?",
        "`v = w` makes no copy, so changing v changes w. Use `w.copy()`, or add a row of `np.eye`.",
    ],
)


@exercise.case(tolerance=1e-5)
def wide_difference(rng):
    """takes a central difference with the eps that it is given"""
    return *labelled_data(rng, n=3, d=2), positive(rng, 0.3, 0.45)


@exercise.case(draws=1, tolerance=1e-5)
def narrow_difference(rng):
    """works in any dimension, and with a small eps"""
    return *labelled_data(rng, n=6, d=4), 0.001


@exercise.mistake
def eps_ignored(w, X, y, eps):
    """That is the exact gradient, or an estimate with a tiny eps of your own. Use the eps given."""
    return gradient(w, X, y)


@exercise.mistake
def forward_difference(w, X, y, eps):
    """You moved each weight only upwards. A central difference moves it both ways."""
    errors = np.array([cross_entropy(v, X, y) for v in w + eps * np.eye(len(w))])
    return (errors - cross_entropy(w, X, y)) / eps


@exercise.mistake
def backward_difference(w, X, y, eps):
    """You moved each weight only downwards. A central difference moves it both ways."""
    errors = np.array([cross_entropy(v, X, y) for v in w - eps * np.eye(len(w))])
    return (cross_entropy(w, X, y) - errors) / eps


@exercise.mistake
def lower_point_is_w(w, X, y, eps):
    """Your lower point is w itself: adding eps and then subtracting it only gets back to w."""
    errors = np.array([cross_entropy(v, X, y) for v in w + eps * np.eye(len(w))])
    return (errors - cross_entropy(w, X, y)) / (2 * eps)


@exercise.mistake
def divided_by_eps(w, X, y, eps):
    """You divided by eps, but your two points are twice that far apart."""
    return 2 * numerical_gradient(w, X, y, eps)


@exercise.mistake
def missing_brackets(w, X, y, eps):
    """Python reads `a / 2 * eps` as `(a / 2) * eps`. Put the denominator in brackets."""
    return numerical_gradient(w, X, y, eps) * eps**2


@exercise.mistake
def not_divided(w, X, y, eps):
    """You returned the rise alone. Divide it by the distance between the two points."""
    return numerical_gradient(w, X, y, eps) * 2 * eps


@exercise.mistake
def half_moves(w, X, y, eps):
    """You moved each weight by eps / 2. Move it by the whole of eps each way."""
    return numerical_gradient(w, X, y, eps / 2)


@exercise.mistake
def wrong_sign(w, X, y, eps):
    """Your sign is wrong: subtract the error at the lower point from that at the upper."""
    return -numerical_gradient(w, X, y, eps)


@exercise.mistake
def all_weights_at_once(w, X, y, eps):
    """You moved all the weights at once. Move one at a time, for one slope each."""
    return (cross_entropy(w + eps, X, y) - cross_entropy(w - eps, X, y)) / (2 * eps)


@exercise.mistake
def weight_not_restored(w, X, y, eps):
    """You leave each weight at its lower value, which spoils the later entries. Put it back."""
    starts = w - eps * np.tri(len(w), k=-1)
    return [numerical_gradient(start, X, y, eps)[j] for j, start in enumerate(starts)]


@exercise.mistake
def move_not_reset(w, X, y, eps):
    """Your move keeps its earlier entries, so it shifts several weights. Make a fresh one each
    time.
    """
    moves = eps * np.tri(len(w))
    return [(cross_entropy(w + m, X, y) - cross_entropy(w - m, X, y)) / (2 * eps) for m in moves]


@exercise.mistake
def all_zeros(w, X, y, eps):
    """Every entry is 0. Are your two points the same array (`v = w` makes no copy), or is your
    result an array of integers?
    """
    return np.zeros(len(w))


@exercise.alternative
def with_copies(w, X, y, eps):
    slopes = []
    for j in range(len(w)):
        upper, lower = w.copy(), w.copy()
        upper[j] += eps
        lower[j] -= eps
        errors = [-np.mean(np.log(sigmoid(y * (X @ v)) + 1e-8)) for v in (upper, lower)]
        slopes.append((errors[0] - errors[1]) / 2 / eps)
    return slopes
