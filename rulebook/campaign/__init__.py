"""What happens between matches: sign-in, entry, payout and the post-match phase."""
