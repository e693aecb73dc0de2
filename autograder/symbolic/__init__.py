"""Read, compare and judge mathematics: formulas, and derivations line by line."""

from autograder.symbolic.derivation import judge_derivation, record_derivation
from autograder.symbolic.equality import Comparison, Counterexample, equal
from autograder.symbolic.forms import FEATURES, Form
from autograder.symbolic.formula import judge_formula, record_formula
from autograder.symbolic.markup import mathml
from autograder.symbolic.tree import Unreadable

__all__ = [
    "FEATURES",
    "Comparison",
    "Counterexample",
    "Form",
    "Unreadable",
    "equal",
    "judge_derivation",
    "judge_formula",
    "mathml",
    "record_derivation",
    "record_formula",
]
