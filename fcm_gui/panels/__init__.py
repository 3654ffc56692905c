"""The side panels and bars around the pages."""
