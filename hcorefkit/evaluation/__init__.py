"""Scoring a response against gold: pairing, alignment, results and significance."""
