"""What every layer shares: messages, settings and long work."""
