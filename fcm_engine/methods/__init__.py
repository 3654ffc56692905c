"""The iteration loop, the search around it, and each clustering method."""
