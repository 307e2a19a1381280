# SPDX-License-Identifier: MIT
"""Judging scikit-learn's fitted trees and ensembles. They are read, and it is never imported."""
