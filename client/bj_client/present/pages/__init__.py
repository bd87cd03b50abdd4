"""The pages that open over the game, as data."""
