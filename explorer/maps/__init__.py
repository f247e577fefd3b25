"""Vectors to two dimensions."""
