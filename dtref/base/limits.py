# SPDX-License-Identifier: MIT
"""The sizes past which dtref refuses, so that it fails with a reason and not for memory."""

FILE_BYTES = 64 * 2**20
MODEL_BYTES = 1024 * 2**20
LITERAL_BYTES = 2 * 2**20  # of a tree as a nested dict, whose syntax takes far more memory
CELLS = 10_000_000
ROWS = 2_000_000
COLUMNS = 20_000
CELL_LENGTH = 100_000
CLASSES = 10_000
TREE_NESTING = 200
NODES = 1_000_000  # in one tree
MEMBERS = 10_000  # rounds, or trees in a forest
ENSEMBLE_NODES = 10_000_000  # in all of them together
CATEGORIES = 300  # that CHAID merges at one node, in time that grows as their cube
NODE_WEIGHTS = 30_000_000  # nodes times classes
ROW_COPIES = 5_000_000  # rows with a missing cell, times the branches that share them
QUERY_LENGTH = 100_000_000  # characters of SQL; a database takes some gigabytes to prepare so many
TOTAL_WEIGHT = 1e15  # below 2**53, so that sums of whole weights are exact
PROCESSES = 61  # all that Windows can wait for; more are not refused, but not started
