"""Run student code somewhere else, and bring back plain data.

The student's process imports this package too, so it re-exports nothing.
"""
