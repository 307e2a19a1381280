# SPDX-License-Identifier: MIT
"""What dtref raises when it is given bad input."""

__all__ = ["DataError", "Error", "ModelError", "OptionError"]


class Error(ValueError):
    """Bad input of any kind. The message is one line that names the cause."""


class DataError(Error):
    """A table, a row or a count that cannot be used."""


class OptionError(Error):
    """An option that is out of range or does not apply."""


class ModelError(Error):
    """A model file or a submitted tree that is damaged, or that a format cannot hold."""
