"""The post-match phase: repairs, trades, skill orders and recording the results."""
