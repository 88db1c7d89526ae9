"""Systems, found through the `hcorefkit.components` entry points."""
