"""Bets and side bets: reading an amount, making one of chips, and what a side bet pays."""
