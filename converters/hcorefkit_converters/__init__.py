"""Readers and writers, found through the `hcorefkit.formats` entry points."""
