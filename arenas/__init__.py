"""Where matches are fought, who qualifies, and what they pay."""
