r"""With $h = g(w)$, the derivatives are $\ell'(w) = 3 - 4h$ and $\ell''(w) = -4h(1 - h)$.

At $w = 0$, $h = 1/2$, so $\ell' = 1$ and $\ell'' = -1$, and the first iterate is 1. There
$h = 0.7311$, so

$$w_{\text{new}} = 1 - \frac{0.0758}{-0.7864} = 1.096.$$

The optimum is $\ln 3 = 1.0986$. Two steps come within 0.003 of it, where ten steps of gradient
ascent at rate 0.1 reach only 0.657.
"""

import math

from autograder.authoring import Value


def check_newton_by_hand() -> tuple[float, float]:
    """Work out by hand two Newton steps for a model with only an intercept.

    The four labels are 1, 1, 1 and 0, and each point has P(y = 1) = g(w).
    Start from w = 0, and maximise the log-likelihood.

    Return (w after one step, w after two steps), each to 3 decimals. Keep at
    least 4 decimals in your working.
    """
    ### BEGIN SOLUTION
    iterates = [0.0]
    for _ in range(2):
        h = 1 / (1 + math.exp(-iterates[-1]))
        iterates.append(iterates[-1] + (3 - 4 * h) / (4 * h * (1 - h)))
    return iterates[1], iterates[2]
    ### END SOLUTION


exercise = Value(
    check_newton_by_hand,
    parts=["first iterate", "second iterate"],
    decimals=3,
    hints=[
        "Write the log-likelihood in terms of g(w), and differentiate it twice.",
        "Each step subtracts the first derivative over the second. Find both again at the new w.",
    ],
)


@exercise.mistake
def stale_curvature():
    """Your second step reuses the second derivative from w = 0. Find it again at the new w."""
    return 1, 1 + 3 - 4 / (1 + math.exp(-1))


@exercise.mistake
def optimum():
    """Your second number is the optimum itself. Two steps fall a little short of it."""
    return 1, math.log(3)


@exercise.mistake
def change_only():
    """Your second number is the size of the step. Add it to the first iterate."""
    first, second = check_newton_by_hand()
    return first, second - first


@exercise.mistake
def wrong_sign():
    """Your steps have the wrong sign, and lead away from the maximum. The second derivative is
    negative.
    """
    h = 1 / (1 + math.exp(1))
    return -1, -1 - (3 - 4 * h) / (4 * h * (1 - h))


@exercise.mistake
def summed_curvature():
    """Your steps are four times too short: a mean slope meets a summed curvature."""
    h = 1 / (1 + math.exp(-0.25))
    return 0.25, 0.25 + (0.75 - h) / (4 * h * (1 - h))
