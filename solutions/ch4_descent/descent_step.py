r"""Close to $w$, a small move $v$ changes the error by about $v \cdot \nabla E(w)$. Among moves of
a given length, this is most negative when $v$ points against the gradient. So descent takes

$$w \leftarrow w - \eta\, \nabla E(w).$$

The rate $\eta$ is not the distance moved. That is $\eta \lVert \nabla E(w) \rVert$, so the steps
are long on a steep slope and shrink of their own accord near the bottom.
"""

import math

import numpy as np

from autograder.authoring import Code, Matrix, Vector

from ..ch1_sigmoid.sigmoid import sigmoid
from ..ch2_likelihood.cross_entropy import cross_entropy
from ..ch3_gradient.gradient import gradient
from ..data import labelled_data, positive


def descent_step(w: Vector, X: Matrix, y: Vector, eta: float) -> Vector:
    """Return the weights after one step of gradient descent at rate eta.

    The function to lower is the mean cross-entropy error. w is (d,), X is
    (N, d) and already has its column of ones, and y is (N,) with labels -1
    or +1. The result is (d,).

    >>> X = np.array([[1.0, -2.0], [1.0, 1.0], [1.0, 2.0]])
    >>> y = np.array([-1, -1, 1])
    >>> descent_step(np.array([0.5, 1.0]), X, y, 0.1).round(4)
    array([0.4692, 0.99  ])
    """
    ### BEGIN SOLUTION
    return w - eta * gradient(w, X, y)
    ### END SOLUTION


exercise = Code(
    descent_step,
    hints=[
        "You have already written `gradient`. Does it point uphill or downhill?",
        "The rate scales the gradient and nothing else. Return the new weights, not the change.",
    ],
)


@exercise.case
def three_points(rng):
    """is right on three points"""
    return *labelled_data(rng, n=3, d=2), positive(rng, 0.15, 0.9)


@exercise.case
def several_points(rng):
    """works in any dimension and at any rate"""
    return *labelled_data(rng, n=7, d=4), positive(rng, 1.2, 2.5)


@exercise.mistake
def ascent(w, X, y, eta):
    """Your sign is wrong: you stepped along the gradient, which is uphill. Step against it."""
    return descent_step(w, X, y, -eta)


@exercise.mistake
def rate_ignored(w, X, y, eta):
    """You stepped by the whole gradient. Scale it by the rate eta."""
    return descent_step(w, X, y, 1)


@exercise.mistake
def fixed_rate(w, X, y, eta):
    """You used the rate 0.1 whatever eta is. Use the rate that you are given."""
    return descent_step(w, X, y, 0.1)


@exercise.mistake
def divided_by_rate(w, X, y, eta):
    """You divided the gradient by eta. A larger rate must give a longer step."""
    return descent_step(w, X, y, 1 / eta)


@exercise.mistake
def summed_gradient(w, X, y, eta):
    """Your step is N times too long. Use the mean gradient, not the sum over the points."""
    return descent_step(w, X, y, eta * len(y))


@exercise.mistake
def divided_twice(w, X, y, eta):
    """Your step is N times too short. `gradient` has already divided by N."""
    return descent_step(w, X, y, eta / len(y))


@exercise.mistake
def change_only(w, X, y, eta):
    """You returned the change in w. Return the new weights."""
    return -eta * gradient(w, X, y)


@exercise.mistake
def scaled_gradient_only(w, X, y, eta):
    """You returned the scaled gradient. Use it to move w, and return the new weights."""
    return eta * gradient(w, X, y)


@exercise.mistake
def subtraction_reversed(w, X, y, eta):
    """You subtracted w from the step. Subtract the step from w."""
    return -descent_step(w, X, y, eta)


@exercise.mistake
def rate_scales_weights(w, X, y, eta):
    """Your rate multiplies w as well. It scales only the gradient."""
    return eta * descent_step(w, X, y, 1)


@exercise.mistake
def unit_step(w, X, y, eta):
    """You divided the gradient by its norm. At a fixed rate the step is proportional to it."""
    return descent_step(w, X, y, eta / np.linalg.norm(gradient(w, X, y)))


@exercise.mistake
def error_for_gradient(w, X, y, eta):
    """You stepped by the error, one number for all the weights. Step by its gradient."""
    return w - eta * cross_entropy(w, X, y)


@exercise.mistake
def zero_one_formula(w, X, y, eta):
    """(g(s) - y) * x is the gradient for labels 0 and 1. These labels are -1 and +1."""
    return w - eta * (sigmoid(X @ w) - y) @ X / len(y)


@exercise.mistake
def one_point_at_a_time(w, X, y, eta):
    """You moved w after each point. One step uses the gradient of all the points at the same w."""
    for n in range(len(y)):
        w = descent_step(w, X[n : n + 1], y[n : n + 1], eta)
    return w


@exercise.mistake
def unchanged(w, X, y, eta):
    """You returned w as it came. Return the result of the update."""
    return w


@exercise.mistake
def signs_only(w, X, y, eta):
    """You kept only the sign of each entry. The step is proportional to the gradient."""
    return w - eta * np.sign(gradient(w, X, y))


@exercise.mistake
def gradient_averaged(w, X, y, eta):
    """You averaged the gradient's entries into one number. Each weight has its own."""
    return w - eta * gradient(w, X, y).mean()


@exercise.mistake
def weights_shrunk(w, X, y, eta):
    """You also shrink w by the factor 1 - eta. This error has no penalty on the weights."""
    return descent_step(w, X, y, eta) - eta * w


@exercise.mistake
def gradient_at_zero(w, X, y, eta):
    """You took the gradient at zero. Take it at the w that you are given."""
    return w - eta * gradient(0 * w, X, y)


@exercise.alternative
def written_out(w, X, y, eta):
    pulls = [label * x / (1 + math.exp(label * (w @ x))) for x, label in zip(X, y, strict=True)]
    return list(w + eta * sum(pulls) / len(y))
