"""What each command from a client does. Each raises `Refusal` before it changes anything."""
