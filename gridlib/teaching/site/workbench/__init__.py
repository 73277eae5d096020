"""What makes the site a place to work: the editors, the practice page, and Python in the browser."""
