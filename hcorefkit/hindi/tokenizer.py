"""Raw text to words and sentences, cut as the Hindi Dependency Treebank cuts them."""

from bisect import bisect_left
from collections.abc import Iterator

import regex

from hcorefkit.document import Document, Span
from hcorefkit.hindi.abbreviations import is_piece, keeps_dot
from hcorefkit.hindi.sentences import sentence_ends
from hcorefkit.layers import Layers

# Every repeat is possessive or bounded, so the scan is linear. \d is a digit of any script.
_TOKEN = regex.compile(
    r"""
    [ऀ-ॣ]++ (?=[ ,।])                                           # most words, found at once
  | (?i: https?:// | www\. )
    (?: [.,;:?!']{0,3}+ (?: (?<![.,;:?!']) [\p{L}\p{M}] | [A-Za-z\d/_=&%\#~+@-] ) )++
  | (?= [A-Za-z\d] ) (?: [A-Za-z\d._+-]{1,64}+ @ )?
    (?: [A-Za-z\d-]{1,63}+ \. ){1,4} (?: com|org|net|edu|gov|info|in|io|co|uk ) (?! [\w-] )
  | (?: दु | नि | अंत ) : (?= \p{Devanagari} ) (?&letters)          # a colon typed for the visarga
  | (?: अत | पुन | छ | प्रात | प्राय | स्वत | क्रमश
      | अंतत | संभवत | मूलत | मुख्यत | सामान्यत | पूर्णत | विशेषत | फलत | वस्तुत ) :
  | [\#@]? (?= [\p{L}\p{M}\p{N}] ) (?P<letters> [\p{L}\p{M}\p{N}\p{Cf}_]++ )
    (?: (?: (?<=\d) (?: [.:/] (?=\d) | , (?=\d\d) ) | (?<=[A-Za-z]) ['’&] (?=[A-Za-z]) ) (?&letters) )*+ ॰?
  | [.|।॥]++ | -++ | '' | ‘‘ | ’’
  | \p{Regional_Indicator}{2}
  | [^\s\p{Cc}\p{Cf}] (?: [\ufe0f\p{Emoji_Modifier}] | \u200d \p{So} )*+
    """,
    regex.VERBOSE,
)
_LONGEST_ABBREVIATION = 8  # pieces


def tokenize(text: str, id: str = "text") -> Document:
    """A document of `text`, in which `text[start:end]` is the word for each range of the `offsets` layer."""
    words: list[str] = []
    offsets: list[Span] = []
    sentences: list[Span] = []
    for lines in _paragraphs(text):
        scanned = [span for line in lines for span in line]
        spans = _with_abbreviations(text, scanned)
        tokens = [text[start:end] for start, end in spans]
        line_starts = [bisect_left(spans, (line[0][0], 0)) for line in lines]
        ends = [len(words) + end for end in sentence_ends(tokens, spans, line_starts)]
        sentences += zip([len(words), *ends], ends, strict=False)
        words += tokens
        offsets += spans
    return Document(id, tuple(words), tuple(sentences), layers=Layers({"offsets": tuple(offsets)}), text=text)


def _paragraphs(text: str) -> Iterator[list[list[Span]]]:
    """Runs of lines that are not blank, each line as the ranges of its tokens."""
    lines: list[list[Span]] = []
    position = 0
    for line in text.splitlines(keepends=True):
        spans = [match.span() for match in _TOKEN.finditer(text, position, position + len(line))]
        position += len(line)
        if spans:
            lines.append(spans)
        if lines and (not spans or line.endswith("\u2029")):
            yield lines
            lines = []
    if lines:
        yield lines


def _with_abbreviations(text: str, spans: list[Span]) -> list[Span]:
    """Join each abbreviation with its dots. A dot that also ends the sentence stays apart, like a danda."""
    if text.find(".", spans[0][0], spans[-1][1]) < 0:
        return spans
    words = [text[start:end] for start, end in spans]

    def touches(index: int) -> bool:
        return index < len(spans) and spans[index - 1][1] == spans[index][0]

    joined: list[Span] = []
    done = 0
    for dot in [index for index, word in enumerate(words) if word[0] == "."]:
        if dot <= done or not touches(dot) or not is_piece(words[dot - 1]):
            continue
        first = dot - 1
        while dot - first < 2 * _LONGEST_ABBREVIATION and words[dot : dot + 1] == ["."] and touches(dot + 1):
            if not is_piece(words[dot + 1]):
                break
            dot += 2
        joined += spans[done:first]
        start, end, done = spans[first][0], spans[dot - 1][1], dot
        if touches(dot) and words[dot][0] == ".":
            before = text[slice(*joined[-1])] if joined else ""
            after = [words[dot][1:]] if len(words[dot]) == 2 else words[dot + 1 : dot + 3]
            if len(words[dot]) <= 2 and keeps_dot(before, words[first:dot:2], after):
                joined.append((start, end + 1))
                joined += [(end + 1, end + 2)] * (len(words[dot]) - 1)  # the stop in "बी.ए.।"
                done = dot + 1
                continue
        joined.append((start, end))
    return joined + spans[done:]
