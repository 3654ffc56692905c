"""Plots. They take plain arrays and know nothing of the session."""
