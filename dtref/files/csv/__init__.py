# SPDX-License-Identifier: MIT
"""Finding the header and the rows in a CSV file."""
