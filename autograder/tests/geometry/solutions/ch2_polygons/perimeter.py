r"""A polygon with $N$ corners has $N$ sides: one from each corner to the next, and one from the
last corner back to the first. The perimeter adds up their lengths.
"""

from autograder.authoring import Code, Matrix

from ..ch1_points.distance import distance


def perimeter(corners: Matrix) -> float:
    """Return the perimeter of the polygon whose corners, in order, are the rows of `corners`.

    >>> float(perimeter(np.array([[0.0, 0.0], [3.0, 0.0], [3.0, 4.0]])))
    12.0
    """
    ### BEGIN SOLUTION
    return sum(distance(corners[i - 1], corners[i]) for i in range(len(corners)))
    ### END SOLUTION


exercise = Code(
    perimeter,
    points=2,
    hints=["Each side joins two neighbouring corners.", "`corners[-1]` is the last corner."],
)


@exercise.case(points=0.5)
def triangle(rng):
    """works for a triangle"""
    return (rng.normal(size=(3, 2)),)


@exercise.case
def many_sides(rng):
    """works for any number of sides"""
    return (rng.normal(size=(7, 2)),)


@exercise.mistake
def left_open(corners):
    """You left out the side that leads from the last corner back to the first."""
    return sum(distance(corners[i - 1], corners[i]) for i in range(1, len(corners)))
