# SPDX-License-Identifier: MIT
"""Reading tables as people save them, and saving and loading models."""
