"""What the window does: each flow starts jobs and puts their results into the state."""
