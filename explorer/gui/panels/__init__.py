"""One file a panel. A panel shows the state and calls the flows; it computes nothing."""
