"""The SQLite database: accounts, the chip ledger, the event journal and settled rounds."""
