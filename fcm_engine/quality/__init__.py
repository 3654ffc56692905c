"""How good a partition is: indices, the vote, known classes, stability, structure."""
