"""Compare and diagnose numbers. Plain Python: on small arrays it beats NumPy, and loads at once."""
