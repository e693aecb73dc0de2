r"""When point $n$ has its own noise scale $\sigma_n$, the part of the log-likelihood that depends
on $w$ is

$$-\frac{1}{2} \sum_{n=1}^{N} \left(\frac{y_n - w \cdot x_n}{\sigma_n}\right)^2.$$

The scales no longer factor out, so they move the optimum: each squared residual has the weight
$1/\sigma_n^2$, and a noisy point counts for less. Dividing each row and its label by $\sigma_n$
turns this into ordinary least squares. With $W$ the diagonal matrix of the weights, the normal
equations are $X^\top W X\, w = X^\top W y$.
"""

import numpy as np

from autograder.authoring import Code, Matrix, Vector

from ..data import real_data
from .least_squares import least_squares


def weighted_least_squares(X: Matrix, y: Vector, sigmas: Vector) -> Vector:
    """Return the most likely weights when each point has its own noise scale.

    y[n] is Gaussian, with mean w.x[n] and standard deviation sigmas[n].

    X is (N, d), with independent columns, and already has its column of
    ones. y and sigmas are (N,). The result is (d,).

    >>> X = np.array([[1.0, 1.0], [1.0, 2.0], [1.0, 3.0]])
    >>> y = np.array([1.0, 3.0, 2.0])
    >>> weighted_least_squares(X, y, np.array([1.0, 2.0, 1.0])).round(4)
    array([0.6667, 0.5   ])
    """
    ### BEGIN SOLUTION
    return least_squares(X / sigmas[:, None], y / sigmas)
    ### END SOLUTION


exercise = Code(
    weighted_least_squares,
    points=2,
    hints=[
        "Write the log-likelihood with sigmas[n] in place of sigma. What multiplies each squared"
        " residual?",
        "Rescale each point so that its noise has scale 1, and the problem becomes one that you "
        "have solved.",
    ],
)


def uneven_noise(rng, n, d):
    """`X, y, sigmas`, with no two scales alike."""
    return *real_data(rng, n, d)[1:], rng.choice(np.arange(5, 21), n, replace=False) / 10


@exercise.case
def three_points(rng):
    """fits a line to three points"""
    return uneven_noise(rng, n=3, d=2)


@exercise.case
def several_points(rng):
    """works in any dimension"""
    return uneven_noise(rng, n=7, d=4)


@exercise.mistake
def scales_ignored(X, y, sigmas):
    """That is ordinary least squares. Unequal scales do move the optimum."""
    return least_squares(X, y)


@exercise.mistake
def weights_not_squared(X, y, sigmas):
    """You weighted each squared residual by 1 / sigma. The density's exponent has sigma^2."""
    return weighted_least_squares(X, y, np.sqrt(sigmas))


@exercise.mistake
def weights_squared_twice(X, y, sigmas):
    """You divided the rows by sigma^2. Least squares squares that again, giving 1 / sigma^4."""
    return weighted_least_squares(X, y, sigmas**2)


@exercise.mistake
def weighted_by_variance(X, y, sigmas):
    """You weighted each squared residual by sigma^2. A noisy point must count for less."""
    return weighted_least_squares(X, y, 1 / sigmas)


@exercise.mistake
def weighted_by_scale(X, y, sigmas):
    """You used the sigmas as the weights. They are noise scales: a noisy point must count
    for less.
    """
    return weighted_least_squares(X, y, 1 / np.sqrt(sigmas))


@exercise.mistake
def targets_not_scaled(X, y, sigmas):
    """You rescaled the rows of X but not the labels. Both sides need the same scaling."""
    return least_squares(X / sigmas[:, None], y)


@exercise.mistake
def inputs_not_scaled(X, y, sigmas):
    """You rescaled the labels but not the rows of X. Both sides need the same scaling."""
    return least_squares(X, y / sigmas)


@exercise.mistake
def right_side_unweighted(X, y, sigmas):
    """Your weights are in the matrix of the normal equations but not in their right-hand side."""
    return np.linalg.solve((X.T / sigmas**2) @ X, X.T @ y)


@exercise.mistake
def left_side_unweighted(X, y, sigmas):
    """Your weights are in the right-hand side of the normal equations but not in their matrix."""
    return least_squares(X, y / sigmas**2)


@exercise.mistake
def scales_along_rows(X, y, sigmas):
    """`/` lines N scales up with the columns of X, not its rows. Make them a column first."""
    return least_squares(X / sigmas, y / sigmas)


@exercise.alternative
def with_a_diagonal_matrix(X, y, sigmas):
    W = np.diag(sigmas**-2)
    return np.linalg.inv(X.T @ W @ X) @ X.T @ W @ y
