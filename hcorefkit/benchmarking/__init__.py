"""Systems side by side, and their detectors and filters by themselves."""
