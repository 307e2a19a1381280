# SPDX-License-Identifier: MIT
"""What `import dtref` offers for any learner and any model, and the learners by name."""
