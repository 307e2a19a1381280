"""The files at the top of the package, copied alone."""
