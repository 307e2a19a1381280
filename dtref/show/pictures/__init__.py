# SPDX-License-Identifier: MIT
"""A tree as SVG, DOT or Mermaid."""
