"""Tables for spreadsheets: the one setting for their format, and downloading them."""
