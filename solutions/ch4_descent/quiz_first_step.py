r"""At $w = 0$ every score is 0, so every point has the weight $g(0) = 1/2$. With $m$ the mean of
the vectors $y_n x_n$, the gradient is $-m/2$, and

$$w_{\text{new}} = 0 - 0.1 \cdot \left(-\tfrac{1}{2} m\right) = 0.05\, m.$$

For the five patients $m = (-0.2, 0.8)$, which gives $w_{\text{new}} = (-0.01, 0.04)$.
"""

from autograder.authoring import Quiz


def quiz_first_step() -> str:
    """Where does one step of gradient descent at rate 0.1 lead from w = 0?

    The error is the mean cross-entropy, labels are -1 or +1, and m is the
    mean of the vectors y*x over the points.

    A. -0.05 * m
    B. +0.05 * m
    C. -0.1 * m
    D. +0.1 * m

    One option is right. Return its letter as a string, in the form "X".
    """
    ### BEGIN SOLUTION
    return "B"
    ### END SOLUTION


exercise = Quiz(
    quiz_first_step,
    hints=[
        "At w = 0 all the scores are equal. What weight does each point have in the gradient?",
        "Write the gradient as a multiple of m, then apply the update. Keep track of each minus "
        "sign.",
    ],
    wrong={
        "A": "This step lowers the mean margin, so it raises the error.",
        "C": "This step has the gradient at w = 0 equal to m. Work that gradient out again.",
        "D": "This step gives each point the weight 1, as if it were certainly misclassified.",
    },
)
