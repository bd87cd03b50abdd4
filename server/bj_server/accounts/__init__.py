"""What lasts from night to night: accounts, their chips and the standings."""
