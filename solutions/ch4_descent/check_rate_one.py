r"""At $w = 0$ every point has the weight $1/2$. The vectors $y_n x_n$ have the mean $(-0.2, 0.8)$,
so the gradient is $(0.1, -0.4)$, and a step at rate 1 gives $w = (-0.1, 0.4)$.

The scores are now $-0.9, -0.5, -0.1, 0.3, 0.7$, and the margins $0.9, 0.5, -0.1, -0.3, 0.7$. So

$$E = \tfrac{1}{5}\,(0.3412 + 0.4741 + 0.7444 + 0.8544 + 0.4032) = 0.563.$$

That is well below $\ln 2 = 0.693$; a step at rate 0.1 reaches only 0.677.
"""

import math

from autograder.authoring import Value


def check_rate_one() -> tuple[float, float, float]:
    """Work out by hand one step of gradient descent at rate 1.

    Five patients have the inputs (1, x) and these labels:

        x   -2  -1   0   1   2
        y   -1  -1  +1  -1  +1

    Start from w = (0, 0), and use the mean cross-entropy error. Return
    (w[0], w[1], error), all after the step and each to 3 decimals.
    """
    ### BEGIN SOLUTION
    patients = [(-2, -1), (-1, -1), (0, 1), (1, -1), (2, 1)]
    intercept = sum(y / 2 for _, y in patients) / 5
    slope = sum(y * x / 2 for x, y in patients) / 5
    errors = [math.log(1 + math.exp(-y * (intercept + slope * x))) for x, y in patients]
    return intercept, slope, sum(errors) / 5
    ### END SOLUTION


exercise = Value(
    check_rate_one,
    parts=["w[0]", "w[1]", "error"],
    decimals=3,
    hints=[
        "At w = 0 every point has the same weight in the gradient. List the five vectors y * (1,"
        " x).",
        "With the new w, make a table: score, margin and error for each patient. Then average.",
    ],
)


@exercise.mistake
def old_error():
    """That is the error before the step. Work it out again at the new weights."""
    return *check_rate_one()[:2], math.log(2)


@exercise.mistake
def summed_error():
    """You summed the five errors. The error is their mean."""
    intercept, slope, error = check_rate_one()
    return intercept, slope, 5 * error


@exercise.mistake
def ascent():
    """Your sign is wrong: you stepped along the gradient, and the error rose."""
    return 0.1, -0.4, sum(math.log1p(math.exp(m)) for m in [0.9, 0.5, -0.1, -0.3, 0.7]) / 5


@exercise.mistake
def weight_left_out():
    """Your step is twice too long. At w = 0 a point's weight in the gradient is g(0), not 1."""
    return -0.2, 0.8, sum(math.log1p(math.exp(-2 * m)) for m in [0.9, 0.5, -0.1, -0.3, 0.7]) / 5


@exercise.mistake
def summed_gradient():
    """Your step is five times too long. The gradient is a mean over the patients."""
    return -0.5, 2, sum(math.log1p(math.exp(-5 * m)) for m in [0.9, 0.5, -0.1, -0.3, 0.7]) / 5
