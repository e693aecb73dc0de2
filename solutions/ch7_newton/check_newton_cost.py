r"""A stochastic step reads one row, which takes about $d = 10^6$ operations. A Newton step builds
the Hessian, $Nd^2 = 10^{20}$, and solves a system with it, $d^3 = 10^{18}$. The ratio is

$$\frac{Nd^2 + d^3}{d} = Nd + d^2 \approx 10^{14}.$$

Needing fewer steps cannot make up for that, and the Hessian's $10^{12}$ entries would fill 8 TB.
"""

from autograder.authoring import Value


def check_newton_cost() -> float:
    """How many stochastic gradient steps cost as much as one Newton step?

    There are N = 10^8 points and d = 10^6 weights. A stochastic step uses one
    point. A Newton step builds the Hessian from all the points, and solves a
    linear system with it. Count operations, and ignore constant factors.

    Return the ratio to the nearest power of ten, as the number itself: write
    1e3 for a thousand.
    """
    ### BEGIN SOLUTION
    n, d = 10**8, 10**6
    return (n * d**2 + d**3) / d
    ### END SOLUTION


exercise = Value(
    check_newton_cost,
    parts=["ratio"],
    power_of_ten=True,
    hints=[
        "How many entries has the Hessian, and how many terms are added up in each?",
        "Solving a system of d equations takes about d^3 operations. See which cost dominates, "
        "then divide by that of reading one row.",
    ],
)


@exercise.mistake
def not_divided():
    """That is the cost of the Newton step. Divide it by the cost of a stochastic step."""
    return 1e20


@exercise.mistake
def building_left_out():
    """You counted solving the system, but building the Hessian from N points costs more."""
    return 1e12


@exercise.mistake
def full_gradient():
    """That compares Newton's step with a full gradient, or a one-point Hessian with one row. Newton
    uses all N points, and a stochastic step one.
    """
    return 1e6


@exercise.mistake
def hessian_as_gradient():
    """You counted N*d for the Newton step. That is the gradient; the Hessian has d^2 entries."""
    return 1e8


@exercise.mistake
def upside_down():
    """Your ratio is upside down. The Newton step is the dearer one."""
    return 1e-14


@exercise.mistake
def exponent_only():
    """That looks like the exponent alone, or like `^`, which is no power in Python. Return the
    ratio itself, in the form 1e3.
    """
    return 14
