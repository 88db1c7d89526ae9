"""Our own resolver: adapters and span-ranking heads over a pretrained encoder."""
