"""The window: one state object, one job runner, one file a panel."""
