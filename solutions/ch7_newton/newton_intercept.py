r"""With only an intercept, every point has the probability $h = g(w)$. For $k$ positives among $N$
points,

$$\ell'(w) = k - N h, \qquad \ell''(w) = -N h (1 - h).$$

Newton's method finds a root of $\ell'$ by following its tangent:

$$w \leftarrow w - \frac{\ell'(w)}{\ell''(w)} = w + \frac{k - N h}{N h (1 - h)}.$$

For 9 positives among 10 the iterates are 0, 1.6, 2.086404, 2.192534 and 2.197216, closing on
$\ln 9 = 2.197225$. Once they are close, the number of right digits roughly doubles at each step.
"""

import math

from autograder.authoring import Code

from ..ch1_sigmoid.sigmoid import sigmoid


def newton_intercept(positives: int, total: int, steps: int) -> float:
    """Return the intercept after that many Newton steps from w = 0.

    The model has one weight, and gives every point P(positive) = g(w). Of
    `total` points, `positives` are positive, with 0 < positives < total.
    The steps maximise the log-likelihood, and there may be 0 of them.

    >>> round(newton_intercept(9, 10, 2), 4)
    2.0864
    """
    ### BEGIN SOLUTION
    w = 0.0
    for _ in range(steps):
        h = sigmoid(w)
        w += float((positives - total * h) / (total * h * (1 - h)))
    return w
    ### END SOLUTION


exercise = Code(
    newton_intercept,
    points=2,
    twin="tangent_root",
    hints=[
        "Write the log-likelihood in terms of the two counts and g(w), and differentiate it twice.",
        "You want a root of the first derivative, so the tangent's slope is the second "
        "derivative, which is negative.",
    ],
)


def rare_count(rng):
    """`count, total`, far enough from one half for three steps to fall short of the optimum."""
    total = int(rng.integers(13, 60))
    return int(rng.integers(total // 12, total // 6 + 1)), total


@exercise.case
def one_step(rng):
    """takes a full Newton step from 0"""
    rare, total = rare_count(rng)
    return total - rare, total, 1


@exercise.case
def two_steps(rng):
    """recomputes both derivatives at each step"""
    rare, total = rare_count(rng)
    return total - rare, total, 2


@exercise.case
def few_positives(rng):
    """works when the positives are few"""
    return *rare_count(rng), 3


@exercise.case(draws=1)
def no_steps(rng):
    """returns the start after 0 steps"""
    return *rare_count(rng), 0


@exercise.mistake
def wrong_sign(positives, total, steps):
    """Your step has the wrong sign, and leads away from the maximum. The second derivative is
    negative.
    """
    w = 0.0
    for _ in range(steps):
        w -= (positives / total - sigmoid(w)) / (sigmoid(w) * sigmoid(-w))
    return w


@exercise.mistake
def counts_swapped(positives, total, steps):
    """Your result has the wrong sign: more positives than negatives must give a positive weight."""
    return -newton_intercept(positives, total, steps)


@exercise.mistake
def closed_form(positives, total, steps):
    """That is the optimum itself. Return where Newton's method is after the given steps."""
    return math.log(positives / (total - positives))


@exercise.mistake
def one_step_more(positives, total, steps):
    """You take one step too many. Check the bounds of your loop."""
    return newton_intercept(positives, total, steps + 1)


@exercise.mistake
def one_step_fewer(positives, total, steps):
    """You take one step too few. Check the bounds of your loop."""
    return newton_intercept(positives, total, steps - 1)


@exercise.mistake
def probability(positives, total, steps):
    """That is the probability g(w). Return the weight."""
    return sigmoid(newton_intercept(positives, total, steps))


@exercise.mistake
def stale_curvature(positives, total, steps):
    """You keep the second derivative from w = 0. It changes whenever w does."""
    w = 0.0
    for _ in range(steps):
        w += 4 * (positives / total - sigmoid(w))
    return w


@exercise.mistake
def stale_probability(positives, total, steps):
    """You compute g(w) once, before the loop, so every step is the same."""
    return steps * newton_intercept(positives, total, 1)


@exercise.mistake
def summed_curvature(positives, total, steps):
    """Your steps are `total` times too short: a mean slope meets a summed curvature."""
    w = 0.0
    for _ in range(steps):
        w += (positives / total - sigmoid(w)) / (total * sigmoid(w) * sigmoid(-w))
    return w


@exercise.mistake
def curvature_left_out(positives, total, steps):
    """You step by the first derivative alone. Newton's method divides it by the second."""
    w = 0.0
    for _ in range(steps):
        w += positives - total * sigmoid(w)
    return w


@exercise.mistake
def missing_brackets(positives, total, steps):
    """You multiply by 1 - g(w) where you should divide. Put the whole denominator in brackets."""
    w = 0.0
    for _ in range(steps):
        w += (positives / total - sigmoid(w)) / sigmoid(w) * sigmoid(-w)
    return w


@exercise.alternative
def through_newton_on_the_mean(positives, total, steps):
    w = 0
    for _ in range(steps):
        w -= (1 / (1 + math.exp(-w)) - positives / total) * (2 + 2 * math.cosh(w))
    return w
