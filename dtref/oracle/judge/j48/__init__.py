# SPDX-License-Identifier: MIT
"""The checker's own J48, and the referee that holds a tree to it."""
