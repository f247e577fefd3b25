"""The window: one state, one job runner, flows that change the state, and panels that show it."""
