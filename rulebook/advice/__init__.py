"""What a mech, a repair, a skill table or a build would do for one pilot against a league."""
