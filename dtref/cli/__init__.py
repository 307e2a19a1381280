# SPDX-License-Identifier: MIT
"""The `dtref` command. A vendored copy may delete this folder."""

BAD_INPUT = 2  # the exit status
