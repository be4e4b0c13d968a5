"""What a user takes away: tables as CSV, a script, and the page that plays offline."""
