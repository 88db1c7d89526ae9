"""Tiny random encoders, saved as the real ones of their families are."""

from hcorefkit import Document
from support.bracketed import GOLD, bracketed

LETTERS = [*map(chr, range(0x901, 0x966)), *"0123456789.,|h"]
STORIES = [
    GOLD,
    bracketed(
        """
        k[ कमला ] b[ बाज़ार ] गई ।
        b[ वहाँ ] k[ उसने ] t[ एक छाता ] ख़रीदा ।
        k[ कमला ] को t[ वह छाता ] बहुत पसंद आया ।
        """,
        id="market",
    ),
]
DEV = [bracketed("k[ कमला ] घर गई ।\nफिर k[ उसने ] खाना खाया ।", id="dev")]
#: The stories in other documents, since `train` refuses a dev document that it also learns from.
SAME_AGAIN = [
    Document.from_sentences([*(d.words[a:b] for a, b in d.sentences), ["।"]], d.clusters, id=d.id)
    for d in STORIES
]
_WORDS = sorted({word for document in STORIES for word in document.words} - set(LETTERS))


def save_encoder(folder, family="bert", *, positions=64, seed=0, **tokenizer_options):
    """The stories' words are whole pieces, and other words are spelt out."""
    import torch
    import transformers

    if family == "bert":
        pieces = [
            "[PAD]",
            "[UNK]",
            "[CLS]",
            "[SEP]",
            "[MASK]",
            *_WORDS,
            *LETTERS,
            *("##" + c for c in LETTERS),
        ]
        vocabulary = {piece: index for index, piece in enumerate(pieces)}
        tokenizer = transformers.BertTokenizer(vocabulary, **{"do_lower_case": False, **tokenizer_options})
    else:
        build, special = {
            "xlm-roberta": (transformers.XLMRobertaTokenizer, ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]),
            "albert": (transformers.AlbertTokenizer, ["<pad>", "<unk>", "[CLS]", "[SEP]", "[MASK]"]),
        }[family]
        pieces = [*special, "▁", *("▁" + word for word in _WORDS), *LETTERS]
        tokenizer = build([(piece, -1.0) for piece in pieces], **tokenizer_options)
    tokenizer.save_pretrained(folder)
    config = transformers.AutoConfig.for_model(
        family,
        vocab_size=len(pieces),
        hidden_size=32,
        intermediate_size=64,
        num_hidden_layers=3,
        num_attention_heads=2,
        max_position_embeddings=positions,
        initializer_range=0.1,
    )
    torch.manual_seed(seed)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    return str(folder)


def interrupt_at(status):
    """A progress callback that stands for Ctrl-C."""

    def progress(done, current):
        if current.startswith(status):
            raise KeyboardInterrupt

    return progress


def chains(documents):
    return [document.clusters for document in documents]
