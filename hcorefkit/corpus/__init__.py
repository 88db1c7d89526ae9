"""Checking, counting and splitting corpora."""
