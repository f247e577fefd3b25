"""What menus and buttons do when they must ask the person something first."""
