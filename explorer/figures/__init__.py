"""Paints maps, for the screen and for files."""
