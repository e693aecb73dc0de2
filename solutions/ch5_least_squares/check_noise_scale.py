r"""The slope 1 leaves the residuals $0, 1, -1$, so $J = 1$. The slope 0.5 leaves $0.5, 2, 0.5$, so
$J = 2.25$. The log-likelihood is a constant minus $J/\sigma^2$, and the constant is the same for
both:

$$\ell(1) - \ell(0.5) = \frac{2.25 - 1}{10^2} = 0.0125.$$

At $\sigma = 1$ the gap would be 1.25. More noise weakens the evidence for the slope 1, but never
changes which slope wins.
"""

from autograder.authoring import Value


def check_noise_scale() -> tuple[float, float]:
    """Compare two slopes by their Gaussian log-likelihoods, by hand.

    The points (x, y) are (1, 1), (2, 3) and (3, 2). The model is
    y = slope * x + noise, with no intercept, and the noise is independent and
    Gaussian, with standard deviation 10. The candidate slopes are 0.5 and 1.

    Return (gap, slope): the higher log-likelihood minus the lower, to 4
    decimals, and the candidate that has the higher one, to 2 decimals.
    """
    ### BEGIN SOLUTION
    points = [(1, 1), (2, 3), (3, 2)]
    cost = {slope: sum((y - slope * x) ** 2 for x, y in points) / 2 for slope in (0.5, 1.0)}
    return abs(cost[0.5] - cost[1.0]) / 10**2, min(cost, key=lambda slope: cost[slope])
    ### END SOLUTION


exercise = Value(
    check_noise_scale,
    parts=["gap", "slope"],
    decimals=[4, 2],
    hints=[
        "Find the three residuals for each slope. Which part of the log-likelihood differs "
        "between them?",
        "The constant cancels in the gap. What divides the sum of squares in a Gaussian's "
        "exponent?",
    ],
)


@exercise.mistake
def sigma_not_squared():
    """You divided by sigma. The exponent has the variance, sigma^2."""
    return 0.125, 1


@exercise.mistake
def sigma_left_out():
    """That is the gap when sigma is 1. The noise scale divides the squared residuals."""
    return 1.25, 1


@exercise.mistake
def half_left_out():
    """Your gap is twice too large. The exponent divides by 2 * sigma^2."""
    return 0.025, 1


@exercise.mistake
def negative_gap():
    """Your gap has the wrong sign. Subtract the lower log-likelihood from the higher."""
    return -0.0125, 1


@exercise.mistake
def larger_error_chosen():
    """Your gap is right. But larger residuals mean a lower log-likelihood."""
    return 0.0125, 0.5


@exercise.mistake
def best_of_all_slopes():
    """That is the best of all slopes. Choose between the two candidates."""
    return 0.0125, 13 / 14
