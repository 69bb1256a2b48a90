"""Which language a text is in, as far as that decides how its numbers and dates are read."""

from collections import Counter
from functools import lru_cache

# Frequent words that are rare in the other languages here.
_MARKERS = {
    "en": "the and is of for with please this that you it my our",
    "de": "der das und ist bitte nicht für mit auf ich den dem eine einen vom zum uhr überweise",
    "fr": "le les des et est une pour avec merci du au sur vous je veuillez plaît",
    "es": "el los las una por favor con para está del y gracias envía",
    "it": "il gli della di che è per grazie sono alle dal sul",
    "pt": "não uma você com obrigado ao às os da reais",
    "nl": "het een van voor niet naar alsjeblieft graag ik op met",
}
_LANGUAGES = {word: language for language, words in _MARKERS.items() for word in words.split()}
_SAMPLE = 400


def language_of(text: str) -> str:
    """The ISO 639-1 code of the text's language; English unless another is plain."""
    return _language(text[:_SAMPLE]) if " " in text else "en"


@lru_cache(maxsize=64)
def _language(sample: str) -> str:
    votes = Counter(filter(None, map(_LANGUAGES.get, sample.lower().replace(",", " ").split())))
    english = votes.pop("en", 0)
    language, count = max(votes.items(), key=lambda vote: vote[1], default=("en", 0))
    return language if count > max(2 * english, 1) else "en"
