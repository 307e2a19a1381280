# SPDX-License-Identifier: MIT
"""The arithmetic in words: a worked solution, or a worksheet."""
