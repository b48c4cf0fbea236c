"""Duels played order by order. Requests store orders; only the worker moves a duel on."""
