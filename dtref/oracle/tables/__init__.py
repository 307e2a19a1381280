# SPDX-License-Identifier: MIT
"""The tables that `conform` sends, and their order."""
