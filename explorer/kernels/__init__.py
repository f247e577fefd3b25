"""Numba functions over plain arrays. Slow to import, so other packages import them where they are used."""
