# SPDX-License-Identifier: MIT
"""Judging a submitted tree, by arithmetic and searches that share nothing with the learners."""
