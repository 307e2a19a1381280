# SPDX-License-Identifier: MIT
"""How each learner picks a test, stops and prunes. The kernel's `grow` grows for them all."""
