"""Documents written as bracketed text, and a pair of them with one error of each kind."""

from hcorefkit import Document


def bracketed(text, id="story", **layers):
    """`a[ राम ] ने` is a mention in chain a. Each line is a sentence."""
    sentences, clusters, opened, position = [], {}, [], 0
    for line in text.strip().splitlines():
        sentences.append([])
        for token in line.split():
            if token.endswith("["):
                opened.append((token, position))
            elif token == "]":
                chain, start = opened.pop()
                clusters.setdefault(chain, []).append((start, position))
            else:
                sentences[-1].append(token)
                position += 1
    return Document.from_sentences(sentences, clusters.values(), id=id, **layers)


GOLD = bracketed("""
    m[ डॉक्टर मीरा जोशी ] ने g[ सोनपुर ] में a[ एक अस्पताल ] खोला ।
    m[ उन्होंने ] r[ m[ अपने ] भाई रवि ] को भी g[ वहाँ ] बुलाया ।
    r[ रवि ] सुबह a[ अस्पताल ] पहुँचा और r[ उसने ] d[ नई दवाइयाँ ] रखीं ।
    a[ इस अस्पताल ] में हर सुबह d[ वे दवाइयाँ ] मुफ़्त मिलती हैं ।
    m[ मीरा ] ने कहा कि m[ मैं ] g[ सोनपुर ] कभी नहीं छोड़ूँगी ।
    g[ सोनपुर ] के लोग अब शहर के अस्पताल नहीं जाते ।
""")
RESPONSE = bracketed("""
    डॉक्टर m[ मीरा जोशी ] ने g[ सोनपुर ] में a[ एक अस्पताल ] खोला ।
    m[ उन्होंने ] r[ m[ अपने ] भाई रवि ] को भी वहाँ बुलाया ।
    r[ रवि ] s[ सुबह ] a[ अस्पताल ] पहुँचा और m[ उसने ] नई दवाइयाँ रखीं ।
    a[ इस अस्पताल ] में हर s[ सुबह ] वे दवाइयाँ मुफ़्त मिलती हैं ।
    m[ मीरा ] ने कहा कि m[ मैं ] g[ सोनपुर ] कभी नहीं छोड़ूँगी ।
    g[ सोनपुर ] के लोग अब शहर के a[ अस्पताल ] नहीं जाते ।
""")
