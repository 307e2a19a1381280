# SPDX-License-Identifier: MIT
"""C4.5, as Weka's J48 computes it. Start with `learner`."""

from .learner import C45

__all__ = ["C45"]
