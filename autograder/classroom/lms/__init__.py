"""One module for each system that submissions come from and grades go back to."""
