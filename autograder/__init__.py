"""An autograder for workbooks of small Python functions and derivations."""
