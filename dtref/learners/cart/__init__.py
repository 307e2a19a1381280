# SPDX-License-Identifier: MIT
"""CART, for classes and for a number. Start with `learner`."""

from .learner import CART

__all__ = ["CART"]
