"""Putting mistakes right. The ledger gains entries for the difference; none is ever rewritten."""
