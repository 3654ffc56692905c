"""The measurements behind benchmarks/quality.py."""
