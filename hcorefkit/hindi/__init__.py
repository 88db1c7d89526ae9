"""Hindi spelling, tokens and grammar."""
