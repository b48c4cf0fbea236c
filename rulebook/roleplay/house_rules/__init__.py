"""The MechWarrior house rules. What they leave to their parent rulebook, the judge enters."""
