r"""The score is $s = 1 - 2 \times 3 = -5$, so $h = g(-5) = 0.0067$: the model is nearly sure of the
wrong label. The error is $\ln(1 + e^5) = 5.0067$, and the point's weight is $g(5) = 0.9933$. Its
gradient is

$$-g(-ys)\, y\, x = -0.9933 \times (1, 3) = (-0.993, -2.980).$$

Descent moves against this, raising both weights and so the score.
"""

import math

from autograder.authoring import Value


def check_one_point() -> tuple[float, float, float, float]:
    """Work out by hand one point's prediction, error and gradient.

    The weights are w = (1, -2). The point is x = (1, 3), which includes its
    leading 1, and its label is y = +1.

    Return (h, error, gradient[0], gradient[1]): the predicted P(+1) and the
    point's cross-entropy error to 4 decimals, then the two entries of that
    error's gradient in w to 3 decimals.
    """
    ### BEGIN SOLUTION
    score = 1 * 1 - 2 * 3
    h = 1 / (1 + math.exp(-score))
    return h, -math.log(h), -(1 - h) * 1, -(1 - h) * 3
    ### END SOLUTION


exercise = Value(
    check_one_point,
    parts=["h", "error", "gradient[0]", "gradient[1]"],
    decimals=[4, 4, 3, 3],
    hints=[
        "Start with the score, and then the margin. Is the point on the right side of the "
        "boundary?",
        "The gradient is a multiple of x. Its size depends on the probability given to the other"
        " label.",
    ],
)


@exercise.mistake
def gradient_sign():
    """Your gradient has the wrong sign: that is the way to move, and a gradient points uphill."""
    h, error, first, second = check_one_point()
    return h, error, -first, -second


@exercise.mistake
def weight_sign():
    """You weighted the point by g(y*s). The sign inside is wrong: a misfit must weigh most."""
    h, error, _, _ = check_one_point()
    return h, error, -h, -3 * h


@exercise.mistake
def score_sign():
    """You worked with -s in place of s. Check the score, and the sign in the sigmoid's exponent."""
    h = check_one_point()[0]
    return 1 - h, -math.log(1 - h), -h, -3 * h


@exercise.mistake
def error_exponent_sign():
    """The sign in your error's exponent is wrong: a point on the wrong side must cost a lot."""
    h, _, first, second = check_one_point()
    return h, -math.log(1 - h), first, second


@exercise.mistake
def base_ten():
    """You took the logarithm to base 10. Use the natural logarithm."""
    h, error, first, second = check_one_point()
    return h, error / math.log(10), first, second
