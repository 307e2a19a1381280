"""The package's layers, its copies and its manual."""
