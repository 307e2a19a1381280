# SPDX-License-Identifier: MIT
"""The model file. A vendored copy may delete this folder."""
