"""The rule-based mention detector."""
