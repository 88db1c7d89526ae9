"""Parts of speech, chunks, agreement features, animacy and name types from bare words."""
