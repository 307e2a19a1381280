# SPDX-License-Identifier: MIT
"""Fitted trees and ensembles, with all that they keep beyond the kernel's tree."""
