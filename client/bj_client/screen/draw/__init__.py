"""What every scene draws with: the canvas, bars, cards, chips and large letters."""
