# SPDX-License-Identifier: MIT
"""The commands that judge another's work: `check`, `mark` and `conform`."""
