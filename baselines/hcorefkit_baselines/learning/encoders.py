"""Pretrained encoders by short name, hub name or folder."""

import logging
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hcorefkit.errors import UnavailableError, UsageError
from hcorefkit_baselines.learning.subwords import Subwords

#: `NAME@REVISION` pins the weights that shipped models were trained over.
KNOWN = {
    "mbert": "google-bert/bert-base-multilingual-cased@3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
    "xlm-r": "FacebookAI/xlm-roberta-base@e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    "xlm-r-large": "FacebookAI/xlm-roberta-large@c23d21b0620b635a76227c604d44e43a9f0ee389",
    "muril": "google/muril-base-cased",
    "muril-large": "google/muril-large-cased",
    "indicbert": "ai4bharat/indic-bert",
    "indicbert-v2": "ai4bharat/IndicBERTv2-MLM-only",
}
#: No window is longer, whatever an encoder declares: MuRIL large declares no limit at all.
LONGEST_WINDOW = 512
_PROBE = "उन्होंने कुछ पुस्तकें हमें दीं"


def full_name(encoder: str) -> str:
    """What a model folder records: an absolute path, or a hub name with any revision."""
    if encoder.lower() in KNOWN:
        return KNOWN[encoder.lower()]
    return str(Path(encoder).resolve()) if Path(encoder).is_dir() else encoder


def load_encoder(encoder: str, **config: Any) -> Any:
    """The bare transformer, frozen and in float32. `config` overrides its configuration."""
    import torch
    from transformers import AutoModel

    model = _pretrained(AutoModel.from_pretrained, encoder, dtype=torch.float32, **config)
    return model.requires_grad_(False).eval()


def load_subwords(encoder: str) -> Subwords:
    """The encoder's tokenizer, after checking that it keeps Devanagari whole."""
    from transformers import AutoConfig

    # IndicBERT's tokenizer strips vowel signs unless it is told not to.
    config = _pretrained(AutoConfig.from_pretrained, encoder)
    tokenizer = _pretrained(
        _tokenizer, encoder, **({"keep_accents": True} if config.model_type == "albert" else {})
    )
    if tokenizer.cls_token_id is None or tokenizer.sep_token_id is None:
        raise UsageError(f"{encoder} is not a BERT-style encoder", f"Try one of: {', '.join(KNOWN)}.")
    _refuse_damage(tokenizer, encoder)
    reserved = 2 if "roberta" in config.model_type else 0  # RoBERTa's positions start at 2
    positions = getattr(config, "max_position_embeddings", LONGEST_WINDOW) - reserved
    return Subwords(
        tokenizer.backend_tokenizer,
        opening=tokenizer.cls_token_id,
        closing=tokenizer.sep_token_id,
        unknown=tokenizer.unk_token_id,
        mask=tokenizer.mask_token_id,
        limit=min(LONGEST_WINDOW, positions),
    )


def _tokenizer(name: str, **options: Any) -> Any:
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(name, **options)
    # Finding a configuration and no vocabulary, transformers makes up an empty tokenizer.
    if len(tokenizer) <= len(tokenizer.all_special_ids) + 1:
        raise OSError("its tokenizer files are missing")
    return tokenizer


def _refuse_damage(tokenizer: Any, encoder: str) -> None:
    pieces = tokenizer(_PROBE, add_special_tokens=False)["input_ids"]
    returned = unicodedata.normalize("NFC", tokenizer.decode(pieces))
    if "".join(returned.split()) != "".join(_PROBE.split()):
        raise UsageError(
            f"the tokenizer of {encoder} destroys Devanagari: {_PROBE!r} comes back as {returned!r}",
            "If vowel signs are missing, save the encoder to a folder with do_lower_case=False and "
            "strip_accents=False (keep_accents=True for ALBERT) and name that folder. "
            "If words are unknown, choose an encoder that was trained on Hindi.",
        )


def _pretrained(load: Callable[..., Any], encoder: str, **options: Any) -> Any:
    """Load from the local hub cache when the files are there, so that no run waits for the network."""
    location = full_name(encoder)
    name, _, revision = (location, "", "") if Path(location).is_dir() else location.partition("@")
    for cached_only in (True, False):
        try:
            with _quiet(downloading=not cached_only):
                return load(
                    name,
                    revision=revision or "main",
                    local_files_only=cached_only,
                    trust_remote_code=False,
                    **options,
                )
        except (OSError, ValueError) as error:
            reason = str(error).splitlines()[0].rstrip(".")
    raise UnavailableError(
        f"cannot load the encoder {name} ({reason})",
        "Check the name and run once with a network to download it, or name a folder that holds it: "
        "SYSTEM[encoder=FOLDER] to resolve, --set encoder=FOLDER to train.",
    )


@contextmanager
def _quiet(*, downloading: bool) -> Iterator[None]:
    """Hide retries and the report on unused pretraining heads, and restore the user's own settings."""
    from transformers.utils import logging as reporting

    loggers = {logger: logger.level for logger in map(logging.getLogger, ("transformers", "huggingface_hub"))}
    hide_bars = reporting.is_progress_bar_enabled() and not downloading
    for logger in loggers:
        logger.setLevel(logging.CRITICAL)
    if hide_bars:
        reporting.disable_progress_bar()
    try:
        yield
    finally:
        for logger, level in loggers.items():
            logger.setLevel(level)
        if hide_bars:
            reporting.enable_progress_bar()
