"""Stand-alone predictors."""
