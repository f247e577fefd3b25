"""The numbers of the Learn page's lessons, from the product's own models."""
