"""Offline HTML: documents with their chains, and reports with charts."""
