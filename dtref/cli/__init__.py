# SPDX-License-Identifier: MIT
"""The `dtref` command. A vendored copy may delete this folder."""
