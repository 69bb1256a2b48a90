"""The small classes of English words that tell how a sentence is built."""

from firsthand.text import english
from firsthand.text.patterns import word_set

ABSENCES = word_set("unavailable absent false")
"""Words that deny what came before them: "parking is unavailable"."""

NEGATIONS = english.NEGATIONS | ABSENCES | word_set("avoiding excluding")

SILENCES = english.SILENCES | word_set("null unconfirmed")
"""Words that say that a source is silent on what came before them."""

TELLING = english.TELLING | word_set("info noted recorded documented confirmed unstated")

CONTRARIES = english.CONTRARIES | word_set("less little limited opposed against wrong any")

PRESENCE = word_set("""
    available offered provided accepted allowed included present supported permitted required
""")
"""Words that, when denied in a note, deny its label: "Parking (not available)"."""

AUXILIARIES = word_set("""
    am is are was were has have had do does did can could will would shall should must may might
""")

OPENERS = word_set("it they he she we i you there which who where with making so its their")
"""Words that start a new clause after a comma or an "and"."""

SOURCES = word_set("""
    passage passages source sources document documents article articles text texts context data
    record records excerpt excerpts results
""")
"""What an answer calls its sources."""

IDIOMS = (
    ("rather than", "but not"),
    ("instead of", "but not"),
    ("Instead of", "But not"),
    ("Rather than", "But not"),
    (" or without", " or with"),
    (" not only", " so also"),
    ("Not only", "So also"),
    (" not just", " so also"),
    (" or not ", " or so "),
)
"""Pairs of words, each with the pair that says plainly whether it denies anything."""

SHORT_FORMS = {
    "US": "u.s.",
    "Fahrenheit": "degrees",
    "Celsius": "degrees",
    "St": "street",
    "Ste": "suite",
    "Ave": "avenue",
    "Rd": "road",
    "Blvd": "boulevard",
    "Hwy": "highway",
}
