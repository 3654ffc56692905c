"""Guessing which columns are measurements, and which are names, places or bookkeeping."""
