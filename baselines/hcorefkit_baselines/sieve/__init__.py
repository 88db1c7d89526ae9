"""The sieve linker: rules over dependencies, morphology and word lists."""
