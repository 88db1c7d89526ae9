"""Closed classes of words, as `folded` forms: the little grammar that can be known without a tagger."""

from hcorefkit.hindi.pronouns import PRONOUNS
from hcorefkit.hindi.spelling import lexicon

GENITIVES = lexicon("का की के")
POSTPOSITIONS = GENITIVES | lexicon("ने को से में पर पे तक द्वारा समेत सहित वाला वाली वाले")
PARTICLES = lexicon("भी ही तो")
CONJUNCTIONS = lexicon("और व एवं तथा या अथवा")
AUXILIARIES = lexicon("""
    है हैं हूँ हो हों था थी थे थीं होगा होगी होंगे होंगी गया गई गयी गए गये गईं गयीं
    रहा रही रहे रहीं सकता सकती सकते सका सकी सके चुका चुकी चुके चाहिए जाता जाती जाते जाएगा जाएगी जाएंगे
""")
#: Verb forms that usually close a clause. की and लिए are left out, being postpositions more often.
CLAUSE_ENDS = AUXILIARIES | lexicon("""
    किया किए किये कीं दिया दी दिए दिये दीं लिया ली लीं हुआ हुई हुए हुईं कहा बताया पूछा बोला बोली बोले
    आया आई आयी आए आये आईं लगा लगी लगे पड़ा पड़ी पड़े मिला मिली मिले देखा सोचा
""")
#: Words that often begin a sentence and are never a name.
OPENERS = frozenset(PRONOUNS) | lexicon("""
    लेकिन मगर परंतु परन्तु किंतु किन्तु हालांकि इसलिए इसीलिए अगर यदि फिर अब आज कल अभी क्या क्यों कौन कैसे
    ऐसा ऐसे ऐसी कुछ कोई सब सभी एक बाद पहले गौरतलब उल्लेखनीय दरअसल
""")
