# SPDX-License-Identifier: MIT
"""The accelerators. A vendored copy may delete this folder, and will give the same results.

For a fit they only make crosstabs coarser. They leave out the attributes that cannot win, and
merge the values between which the best cut cannot lie. The learner scores and chooses from the
rest as it always does. For `classify`, for asking an ensemble's new tree about its rows, and for
reading a column of numbers, they take the common case and hand back any other. Boosting's
residuals are the plain ones, worked out in another order.
"""
