"""Time the workbook beside its peers: `python -m autograder.benchmarks`."""
