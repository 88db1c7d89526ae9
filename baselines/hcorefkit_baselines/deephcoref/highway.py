"""A stacked Bi-GRU with gates between its layers, as Lee et al. (2018) stack their LSTMs."""

import torch
from torch import nn
from torch.nn.utils.rnn import PackedSequence


class HighwayGRU(nn.Module):
    """Called like `nn.GRU`. A gate lets each upper layer pass its input on, so that a word's identity,
    which links most names and nouns, survives the stack."""

    def __init__(self, inputs: int, size: int, layers: int, dropout: float) -> None:
        super().__init__()
        self.first = nn.GRU(inputs, size, bidirectional=True)
        self.upper = nn.ModuleList(nn.GRU(2 * size, size, bidirectional=True) for _ in range(layers - 1))
        self.gates = nn.ModuleList(nn.Linear(2 * size, 2 * size) for _ in self.upper)
        self.dropout = nn.Dropout(dropout)

    def forward(self, sentences: PackedSequence) -> tuple[PackedSequence, None]:
        states, _ = self.first(sentences)
        for layer, gate in zip(self.upper, self.gates, strict=True):
            fresh = self.dropout(layer(states)[0].data)
            states = states._replace(data=torch.lerp(states.data, fresh, gate(fresh).sigmoid()))
        return states, None
