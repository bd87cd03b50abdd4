"""One link from anywhere: a tunnel from the internet to a keyed listener on loopback."""
