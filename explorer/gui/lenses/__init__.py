"""Other ways to see chosen words than the map."""
