"""Child processes that end with their parent, on every system: starting one, and being one."""
