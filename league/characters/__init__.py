"""Role-play sheets: pilots' own, and the league's stock characters."""
