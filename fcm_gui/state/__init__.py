"""The session, which is the only mutable state of the window, and what it derives."""
