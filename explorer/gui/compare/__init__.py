"""The Compare page: scores, sweeps, and one space against another."""
