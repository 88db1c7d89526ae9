"""What the torch systems share: encoders, spans, antecedent ranking, decoding and the training loop."""
