"""Hand an assignment to another system, which then grades it through the one grading path."""
