"""A study: its config and inputs, what they allow, and their validation."""
