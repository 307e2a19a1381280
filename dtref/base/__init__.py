# SPDX-License-Identifier: MIT
"""Plumbing that knows nothing of trees: words, options, limits, files, workers and chance."""
