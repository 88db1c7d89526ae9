"""Components, the pipelines made of them, and their trained models."""
