"""The running server: its open tables, who is at them, and what they are sent."""
