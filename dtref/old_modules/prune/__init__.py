# SPDX-License-Identifier: MIT
"""A package that pickles of 1.0 name."""
