"""Fonts, icons, the style sheet and translations."""
