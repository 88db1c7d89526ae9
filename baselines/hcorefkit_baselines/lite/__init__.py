"""The default system: a span detector and a mention ranker that need only numpy."""
