# SPDX-License-Identifier: MIT
"""The full table: dates, frames, declared values, a numeric target, and costs."""
