# SPDX-License-Identifier: MIT
"""Fitting and asking one tree: through `quick/` if it is there, and otherwise plainly."""
