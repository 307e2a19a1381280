# SPDX-License-Identifier: MIT
"""How each learner picks a test, stops and prunes. `induce` does the growing for all three."""
