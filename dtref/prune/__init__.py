# SPDX-License-Identifier: MIT
"""Cutting a grown tree back: by estimated errors for C4.5, by cost and complexity for CART."""
