"""The Python calls of `dtref` and its estimators."""
