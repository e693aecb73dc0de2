"""Show a Result."""
