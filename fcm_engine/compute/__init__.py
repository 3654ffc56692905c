"""Compiled passes over blocks of rows, and the threads that run them."""
