# SPDX-License-Identifier: MIT
"""A tree as one C file: `writer` puts its `tables` into the fixed text of a `program`."""
