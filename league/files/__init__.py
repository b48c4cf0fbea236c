"""Reading the tables that people save from spreadsheets. Nothing here needs Django."""
