r"""At $w = 0$ the score is 0 and $h = 1/2$, so the error $y - h$ is $1/2$:

$$w = (0, 0) + 0.5 \times 0.5 \times (1, 3) = (0.25, 0.75).$$

The point's new score is $0.25 + 0.75 \times 3 = 2.5$, and $g(2.5) = 0.924$. One step has taken the
probability of its label from a half to over nine tenths.
"""

import math

from autograder.authoring import Value


def check_ascent_step() -> tuple[float, float, float]:
    """Work out by hand one step of stochastic gradient ascent.

    Start from w = (0, 0), at the rate alpha = 0.5. The point is x = (1, 3),
    which includes its leading 1. Labels are 0 or 1, and this one is y = 1.

    Return (w[0], w[1], h), each to 3 decimals: the new weights, and the
    P(y = 1) that they give to the same point.
    """
    ### BEGIN SOLUTION
    move = 0.5 * (1 - 0.5)
    intercept, slope = move * 1, move * 3
    return intercept, slope, 1 / (1 + math.exp(-(intercept + slope * 3)))
    ### END SOLUTION


exercise = Value(
    check_ascent_step,
    parts=["w[0]", "w[1]", "h"],
    decimals=3,
    hints=[
        "Find the prediction at the starting weights first. How far is it from the label?",
        "The step is rate times error times input. Then find the new score, and only then the "
        "probability.",
    ],
)


@exercise.mistake
def descent():
    """Your sign is wrong: ascent must make the point's label more probable."""
    return -0.25, -0.75, 1 / (1 + math.exp(2.5))


@exercise.mistake
def factor_left_out():
    """Your step is twice too long. It has two factors besides x: the rate and the error y - h."""
    return 0.5, 1.5, 1 / (1 + math.exp(-5))


@exercise.mistake
def old_probability():
    """That is the probability before the step. Work it out again at the new weights."""
    return 0.25, 0.75, 0.5


@exercise.mistake
def score_for_probability():
    """Your last number is the new score. Pass it through the sigmoid."""
    return 0.25, 0.75, 2.5


@exercise.mistake
def input_left_out():
    """Your new score adds up the weights alone. Multiply each by its entry of x."""
    return 0.25, 0.75, 1 / (1 + math.exp(-1))
