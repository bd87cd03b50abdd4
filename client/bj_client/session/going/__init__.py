"""Going from table to table, by choice or when called."""
