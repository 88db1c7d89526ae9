"""Names and escapes that CorefUD's reader and writer share."""

import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import is_normalized
from urllib.parse import quote, unquote

STANDARD_FIELDS = ("eid", "etype", "head", "other")
#: Layers that CoNLL-U has no column for, by their key in MISC.
MISC_LAYERS = {"Karaka": "karaka", "Chunk": "chunk", "Animacy": "animacy", "NER": "ner", "Speaker": "speaker"}
#: The MISC key of a word's exact spelling, where the FORM column may not hold it.
WRITTEN = "Written"
COREFERENCE_KEYS = ("Entity=", "Bridge=", "SplitAnte=", "Split=")
#: Marks an entity's attribute among those of its first mention.
ENTITY_PREFIX = "entity."

NEWDOC = re.compile(
    r"^#[^\S\n]*newdoc(?:\b|_(?=id\b))(?:[^\S\n]*(?:id\b)?[^\S\n]*=?[^\S\n]*(.*))\n", re.MULTILINE
)
GLOBAL_ENTITY = re.compile(r"^#[^\S\n]*global\.Entity[^\S\n]*=[^\S\n]*(\S+).*\n", re.MULTILINE)
SENT_ID = re.compile(r"#[^\S\n]*sent_id[^\S\n]*=[^\S\n]*(.*)")


class Original(NamedTuple):
    """A document as read: each sentence's comment lines and rows, and the fields of its brackets."""

    sentences: list[tuple[str, str]]
    fields: tuple[str, ...]


#: A few values, such as link types, make up most of a file.
unescape = lru_cache(maxsize=1 << 12)(unquote)


def escape_misc(value: str) -> str:
    return _escape(value, r"[%|\s\x00]")


def escape_field(value: str) -> str:
    """For use inside a bracket."""
    return _escape(value, r"[-%|\s\x00(),:;=\[\]]")


@lru_cache(maxsize=1 << 12)
def _escape(value: str, special: str) -> str:
    # The validator wants each line in NFC, and the value must come back as it was.
    pattern = special if is_normalized("NFC", value) else rf"{special}|[^\x00-\x7f]"
    return re.sub(pattern, lambda found: "%2D" if found[0] == "-" else quote(found[0], safe=""), value)
