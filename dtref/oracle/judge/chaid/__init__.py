# SPDX-License-Identifier: MIT
"""The checker's own CHAID: `chance`, the `groupings` of one attribute, and the `referee`."""
