# SPDX-License-Identifier: MIT
"""Judging a forest or a boosted model, one tree at a time."""
