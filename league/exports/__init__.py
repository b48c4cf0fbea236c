"""A league's figures as tables for a spreadsheet. Real names and cash are for staff alone."""
