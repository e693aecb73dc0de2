"""The `pytest` front end."""
