"""The Learn page: each method, number by number."""
