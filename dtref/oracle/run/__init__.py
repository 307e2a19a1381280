# SPDX-License-Identifier: MIT
"""Driving another program through the tables, and summing up what it got wrong."""
