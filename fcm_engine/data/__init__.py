"""Reading a table and preparing it for clustering."""
