"""Exercises answered in mathematics: derivations and formulas."""

from autograder.authoring.declare import Declaration


class Derivation(Declaration):
    kind = "derivation"


class Formula(Declaration):
    kind = "formula"
