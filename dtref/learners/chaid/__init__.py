# SPDX-License-Identifier: MIT
"""CHAID. Start with `learner`."""

from .learner import CHAID

__all__ = ["CHAID"]
