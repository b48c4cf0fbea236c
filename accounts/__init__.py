"""Users, their logins and tokens, and the receipts that make a resend harmless."""
