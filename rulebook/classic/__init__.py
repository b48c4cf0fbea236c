"""Classic BattleTech at the introductory level, on hexes or in inches."""
