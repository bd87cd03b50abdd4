"""The scenes. Each fills the screen and takes the keys while it is on top."""
