"""Classic designs in MegaMek's `.mtf` files."""
