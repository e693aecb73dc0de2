r"""Near $w$, the error after a move $v$ is about the quadratic

$$E(w) + v \cdot \nabla E(w) + \tfrac{1}{2} v^\top H v.$$

Its gradient in $v$ is $\nabla E(w) + Hv$. Newton's method jumps to where that vanishes:

$$w \leftarrow w - H^{-1} \nabla E(w).$$

The curvature sets the length of the step, so there is no rate. Scaling the error scales $H$ and the
gradient alike and leaves the step alone, provided that both are means or both are sums. Solving the
linear system is cheaper and more accurate than forming the inverse.
"""

import numpy as np

from autograder.authoring import Code, Matrix, Vector

from ..ch1_sigmoid.sigmoid import sigmoid
from ..ch3_gradient.gradient import gradient
from ..data import labelled_data
from .hessian import hessian


def newton_step(w: Vector, X: Matrix, y: Vector) -> Vector:
    """Return the weights after one full Newton step on the cross-entropy.

    w is (d,), X is (N, d) and already has its column of ones, and y is (N,)
    with labels -1 or +1. The Hessian is invertible. The result is (d,).

    >>> X = np.array([[1.0, -2], [1, -1], [1, 0], [1, 1], [1, 2]])
    >>> newton_step(np.zeros(2), X, np.array([-1, -1, 1, -1, 1])).round(4)
    array([-0.4,  0.8])
    """
    ### BEGIN SOLUTION
    return w - np.linalg.solve(hessian(w, X), gradient(w, X, y))
    ### END SOLUTION


exercise = Code(
    newton_step,
    points=2,
    hints=[
        "In one dimension you would divide the slope by the curvature. What replaces division "
        "when the curvature is a matrix?",
        "`np.linalg.solve(A, b)` finds the v for which A v = b. You have written both "
        "ingredients, and there is no rate.",
    ],
)


@exercise.case(tolerance=2e-5)
def four_points(rng):
    """is right on four points"""
    return labelled_data(rng, n=4, d=2)


@exercise.case(tolerance=2e-5)
def several_points(rng):
    """works in any dimension"""
    return labelled_data(rng, n=7, d=3)


@exercise.mistake
def wrong_sign(w, X, y):
    """Your sign is wrong: you added the Newton step, which leads uphill. Subtract it."""
    return 2 * w - newton_step(w, X, y)


@exercise.mistake
def summed_hessian(w, X, y):
    """Your step is N times too short, as when a mean gradient meets a summed Hessian."""
    return w + (newton_step(w, X, y) - w) / len(y)


@exercise.mistake
def summed_gradient(w, X, y):
    """Your step is N times too long, as when a summed gradient meets a mean Hessian."""
    return w + (newton_step(w, X, y) - w) * len(y)


@exercise.mistake
def halved(w, X, y):
    """You took half of the step. Newton's method has no rate: take all of it."""
    return w + (newton_step(w, X, y) - w) / 2


@exercise.mistake
def damped(w, X, y):
    """You scaled the step by 0.1. Newton's method has no rate: take all of it."""
    return w + (newton_step(w, X, y) - w) / 10


@exercise.mistake
def heavily_damped(w, X, y):
    """You scaled the step by 0.01. Newton's method has no rate: take all of it."""
    return w + (newton_step(w, X, y) - w) / 100


@exercise.mistake
def change_only(w, X, y):
    """You returned the change in w. Return the new weights."""
    return newton_step(w, X, y) - w


@exercise.mistake
def solution_only(w, X, y):
    """You returned the solution of the linear system. Use it to move w, and return that."""
    return w - newton_step(w, X, y)


@exercise.mistake
def not_inverted(w, X, y):
    """You multiplied by the Hessian. Newton's step multiplies by its inverse."""
    return w - hessian(w, X) @ gradient(w, X, y)


@exercise.mistake
def entrywise_inverse(w, X, y):
    """`1 / H` and `H ** -1` invert each entry, which is not the inverse of the matrix."""
    return w - (1 / hessian(w, X)) @ gradient(w, X, y)


@exercise.mistake
def entrywise_division(w, X, y):
    """`/` divides entry by entry and leaves a matrix. Solve a linear system instead."""
    return w - gradient(w, X, y) / hessian(w, X)


@exercise.mistake
def entrywise_product(w, X, y):
    """`*` multiplies entry by entry and leaves a matrix. A matrix product is `@`."""
    return w - np.linalg.inv(hessian(w, X)) * gradient(w, X, y)


@exercise.mistake
def diagonal_only(w, X, y):
    """You divided by the Hessian's diagonal. Newton's step uses the whole matrix."""
    return w - gradient(w, X, y) / np.diag(hessian(w, X))


@exercise.mistake
def hessian_left_out(w, X, y):
    """That is gradient descent at rate 1. Newton's step also uses the Hessian."""
    return w - gradient(w, X, y)


@exercise.mistake
def curvature_left_out(w, X, y):
    """Your Hessian leaves out each point's curvature, as in least squares."""
    return w - np.linalg.solve(X.T @ X / len(y), gradient(w, X, y))


@exercise.mistake
def curvatures_summed(w, X, y):
    """A dot product collapsed your Hessian's N curvatures into one number. Each point keeps its
    own.
    """
    curvature = sigmoid(X @ w) @ sigmoid(-X @ w)
    return w - np.linalg.solve(curvature * X.T @ X / len(y), gradient(w, X, y))


@exercise.mistake
def zero_one_formula(w, X, y):
    """(g(s) - y) * x is the gradient for labels 0 and 1. These labels are -1 and +1."""
    return w - np.linalg.solve(hessian(w, X), (sigmoid(X @ w) - y) @ X / len(y))


@exercise.mistake
def identity_added(w, X, y):
    """You added the identity to the Hessian, which shortens the step. It is invertible as it is."""
    return w - np.linalg.solve(hessian(w, X) + np.eye(len(w)), gradient(w, X, y))


@exercise.mistake
def solve_reversed(w, X, y):
    """`np.linalg.solve` takes the matrix first and the vector second."""
    return w - np.linalg.solve(gradient(w, X, y), hessian(w, X))


@exercise.mistake
def column_against_vector(w, X, y):
    """Your step is a column (d, 1) and w is (d,), so their difference is a matrix. Keep
    both (d,).
    """
    return w - (w - newton_step(w, X, y))[:, None]


@exercise.mistake
def hessian_at_zero(w, X, y):
    """You took the Hessian at zero. Take it at the w that you are given."""
    return w - np.linalg.solve(hessian(0 * w, X), gradient(w, X, y))


@exercise.mistake
def inverse_covers_weights(w, X, y):
    """Your inverse multiplies w as well. It applies only to the gradient."""
    return np.linalg.solve(hessian(w, X), w - gradient(w, X, y))


@exercise.mistake
def divided_by_norm(w, X, y):
    """You divided by the Hessian's norm, one number. Newton's step uses its inverse."""
    return w - gradient(w, X, y) / np.linalg.norm(hessian(w, X))


@exercise.mistake
def divided_by_determinant(w, X, y):
    """You divided by the Hessian's determinant, one number. Newton's step uses its inverse."""
    return w - gradient(w, X, y) / np.linalg.det(hessian(w, X))


@exercise.alternative
def with_the_inverse(w, X, y):
    return w - np.linalg.inv(hessian(w, X)).dot(gradient(w, X, y))


@exercise.alternative
def as_reweighted_least_squares(w, X, y):
    h = sigmoid(X @ w)
    root = np.sqrt(h * (1 - h))
    return np.linalg.lstsq(root[:, None] * X, root * (X @ w) + ((y + 1) / 2 - h) / root)[0]
