r"""The two positive labels each have the probability 0.8, and the negative one has 0.2:

$$L = 0.8 \times 0.8 \times 0.2 = 0.128.$$

The three errors are $-\ln 0.8 = 0.2231$, twice, and $-\ln 0.2 = 1.6094$. Their mean is 0.685, which
is also $-\frac{1}{3} \ln L$; the one wrong prediction supplies most of it. The score is the
logarithm of the odds, $\ln(0.8 / 0.2) = \ln 4 = 1.386$.
"""

import math

from autograder.authoring import Value


def check_constant_prediction() -> tuple[float, float, float]:
    """Work out by hand the likelihood, error and score of a constant model.

    A logistic model predicts P(+1) = 0.8 for each of three points, whose
    labels are +1, +1 and -1.

    Return (likelihood, error, score), each to 3 decimals: the probability of
    these labels, the mean cross-entropy error, and the score s that gives
    this prediction.
    """
    ### BEGIN SOLUTION
    return 0.8 * 0.8 * 0.2, -(2 * math.log(0.8) + math.log(0.2)) / 3, math.log(0.8 / 0.2)
    ### END SOLUTION


exercise = Value(
    check_constant_prediction,
    parts=["likelihood", "error", "score"],
    decimals=3,
    hints=[
        "What probability does the model give to each label that was seen? The third differs.",
        "The error is the mean of minus their natural logarithms. For the score, invert the "
        "sigmoid.",
    ],
)


@exercise.mistake
def labels_ignored():
    """You gave all three labels the probability 0.8. That is the probability of +1 only."""
    return 0.8**3, -math.log(0.8), math.log(4)


@exercise.mistake
def sum_not_mean():
    """You summed the three errors. The error is their mean."""
    probability, error, score = check_constant_prediction()
    return probability, 3 * error, score


@exercise.mistake
def negative_error():
    """Your error has the wrong sign: it is minus the mean log-probability."""
    probability, error, score = check_constant_prediction()
    return probability, -error, score


@exercise.mistake
def base_ten():
    """You took logarithms to base 10. Use natural logarithms."""
    probability, error, score = check_constant_prediction()
    return probability, error / math.log(10), score / math.log(10)


@exercise.mistake
def odds_for_score():
    """Your score is the odds, e^s. One more step gives s."""
    return *check_constant_prediction()[:2], 4


@exercise.mistake
def score_sign():
    """Your score has the wrong sign: a probability above 1/2 needs a positive one."""
    return *check_constant_prediction()[:2], -math.log(4)
