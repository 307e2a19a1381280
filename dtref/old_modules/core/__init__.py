# SPDX-License-Identifier: MIT
"""A package that pickles of 1.1 name."""
