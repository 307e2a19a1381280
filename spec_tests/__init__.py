"""The spec suite: golden figures, laws, and the product used for real."""
