"""A word's occurrences in context, grouped into senses."""
