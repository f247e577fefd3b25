"""The Compare page's tabs that set one space against another."""
