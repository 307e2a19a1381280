# SPDX-License-Identifier: MIT
"""Finding the flags under which a tree that failed would pass."""
