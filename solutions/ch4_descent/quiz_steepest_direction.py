r"""For a unit vector $v$ and a small $\eta$, Taylor's theorem gives

$$E(w + \eta v) \approx E(w) + \eta\, v \cdot \nabla E(w).$$

The dot product is most negative when $v$ points against the gradient. The argument is local: that
direction need not aim at the minimum, and a long step along it can raise the error.

The perceptron has the same form, with a step size of 1 and the direction $yx$ of one misclassified
point. It ignores the points that are already right.
"""

from autograder.authoring import Quiz


def quiz_steepest_direction() -> str:
    """Which claims about the direction of an update are true?

    A. Of all unit directions, the one against the gradient lowers the
       linear approximation of the error most.
    B. The direction against the gradient always aims straight at the
       minimum, since the error is convex.
    C. A step against the gradient lowers the error, however long it is.
    D. The perceptron moves along y*x for a misclassified point, at rate 1.
    E. The perceptron moves along the mean of y*x over all points, at rate 1.

    Several options are right. Return their letters, in the form "XY...".
    """
    ### BEGIN SOLUTION
    return "AD"
    ### END SOLUTION


exercise = Quiz(
    quiz_steepest_direction,
    hints=[
        "Write the first-order Taylor approximation of the error after a step. When can it be "
        "trusted?",
        "Picture a long, narrow valley. Then look again at what `perceptron_step` takes and does.",
    ],
    wrong={
        "B": "In a long, narrow valley the steepest way down runs across it, not along it.",
        "C": "A long step can overshoot: on the five patients, rate 10 raises the error to 0.87.",
        "E": "That is the direction of logistic descent's first step from w = 0.",
    },
)
