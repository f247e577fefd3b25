"""Parts that know nothing of the state."""
