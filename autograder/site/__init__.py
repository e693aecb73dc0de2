"""Python-Markdown extensions that turn a course's lessons into a site."""
