# SPDX-License-Identifier: MIT
"""Following a fit, and writing down its arithmetic as lists and dicts."""
