"""Scores of a model on test sets, and runs that compare models and settings by them."""
