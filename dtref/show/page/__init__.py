# SPDX-License-Identifier: MIT
"""The blocks that a worked solution is made of, and their forms as text and HTML."""
