"""Small neural networks in numpy alone, for the tagger and `lite`."""
