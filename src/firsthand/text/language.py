"""Tells which language a text is in, from its commonest words and its script."""

from collections import Counter

from firsthand.memo import remembered

OTHER = "und"
"""ISO 639's code for a language that is not determined. It is not English."""

# Frequent words that are no English words, and are rare in the other languages here.
_MARKERS = {
    "en": """the and of to is are was were be been that this with for it from by at have has had not
        you they he she we his her their will would can which or but there please my our""",
    "de": """der die das und ist nicht ein eine einen mit den dem von vom zu zum auf für im sind ich
        wurde sich wird bitte uhr überweise habe wir sie dich mir mich noch schon aus nach bei
        oder""",
    "fr": """le la les des du et est une dans pour que qui sur pas sont avec au aux ce elle nous
        vous je merci veuillez plaît j'ai c'est ça votre mes été cette""",
    "es": """el los las del y es una por para con se su al como pero fue está favor gracias envía
        qué ya muy sí están también esta lo""",
    "it": "il gli della di che è per sono nel grazie alle dal sul",
    "pt": "não uma um os da em com foi são você obrigado ao às reais",
    "nl": "het een van niet zijn voor op naar alsjeblieft graag ik met",
    OTHER: """och är att det på som av og er til ikke na się nie jest że že ve bir bu için ile yang
        dan dengan untuk ini itu của và là ei oli""",
}
_LANGUAGES = {word: language for language, words in _MARKERS.items() for word in words.split()}
_FOREIGN = frozenset(word for word, language in _LANGUAGES.items() if language != "en")
_SHARED = frozenset({"de", "en", "un", "il", "w", "z"})
"""No English words, but common to several other languages."""
_SAMPLE = 800
_FOREIGN_SHARE = 0.08
_FOREIGN_BYTES = 0.35
"""Accents and typography add fewer bytes than this to each letter. Other scripts add more."""
_ASCII = bytes(range(128))
_LATIN = bytes(byte for byte in _ASCII if chr(byte).isalpha())


def language_of(text: str) -> str:
    """The ISO 639 code for the start of a text. Text with no sign either way is English."""
    return "en" if text.isascii() and " " not in text else _language(text[:_SAMPLE])


def is_english(text: str) -> bool:
    """Whether the start of a text reads as English."""
    return language_of(text) == "en"


@remembered(1024)
def _language(sample: str) -> str:
    sample = sample.lower()
    if not sample.isascii() and _is_other_script(sample):
        return OTHER
    written = sample.replace(",", " ").split()
    if _FOREIGN.isdisjoint(written):
        return "en"
    words = set(written)
    votes = Counter(map(_LANGUAGES.__getitem__, _LANGUAGES.keys() & words))
    # Names bring foreign words into any text, and a record has no English ones to outvote them.
    english = max(votes.pop("en", 0), 1, _FOREIGN_SHARE * len(words))
    if not votes or votes.total() + len(words & _SHARED) <= english:
        return "en"
    return max(sorted(votes), key=votes.__getitem__)


def _is_other_script(sample: str) -> bool:
    data = sample.encode(errors="replace")
    plain = len(data) - len(data.translate(None, _LATIN))
    wide = "".join(filter(str.isalpha, data.translate(None, _ASCII).decode()))
    return plain + len(wide.encode()) > (1 + _FOREIGN_BYTES) * (plain + len(wide))
