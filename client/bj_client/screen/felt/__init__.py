"""Drawing the table: pure functions from a view and a size to cells on a canvas."""
