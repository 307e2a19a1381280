"""dtref beside Weka, scikit-learn, Graphviz and Node. Nothing here skips in CI."""
