"""How far two sources overlap, by what is known of where their answers come from."""

import re

from msgspec import Struct

from firsthand.memo import remembered

# The share of one source's testimony that is taken to repeat the other's. These are judgements,
# set so that ten agents on one model are about one witness.
CITES = 1.0
SAME_MODEL = 0.9
SAME_DOCUMENTS = 0.8
SAME_FAMILY = 0.5

_FAMILY_ALIASES = {
    "gpt": ("gpt", "chatgpt", "o", "codex"),
    "claude": ("claude", "opus", "sonnet", "haiku"),
    "gemini": ("gemini", "gemma"),
    "llama": ("llama", "codellama"),
    "mistral": ("mistral", "mixtral", "ministral", "codestral", "devstral", "magistral"),
    "qwen": ("qwen", "qwq"),
    "deepseek": ("deepseek",),
}
_FAMILIES = {alias: family for family, aliases in _FAMILY_ALIASES.items() for alias in aliases}
_RELEASE = re.compile(r"[-@](?:latest|\d{4}-?\d\d-?\d\d)$")


class Ancestry(Struct, frozen=True, kw_only=True):
    """Where a source's answers come from."""

    model: str = ""
    """The model behind it."""
    family: str = ""
    """Its model's family, or its owner. Left empty, it is read from the model's name."""
    documents: frozenset[str] = frozenset()
    """What it read."""
    cites: frozenset[str] = frozenset()
    """The sources that it takes answers from."""

    @property
    def reading(self) -> frozenset[str]:
        """All that it draws on. Citing the same source is like reading the same document."""
        return self.documents | self.cites if self.cites else self.documents


def overlap(one: Ancestry, other: Ancestry, *, one_claim: bool = False) -> tuple[float, str]:
    """The share of testimony that a common model or common reading explains, and the reason.

    Over many answers, common reading counts by its part of all that the two read. For `one_claim`
    it counts in full: a single document may be where both took that claim from.
    """
    (model, family), (other_model, other_family) = descent(one), descent(other)
    share, reasons = 0.0, []
    if model and model == other_model:
        share, reasons = SAME_MODEL, [f"same model ({model})"]
    elif family and family == other_family:
        share, reasons = SAME_FAMILY, [f"same family ({family})"]
    if common := one.reading & other.reading:
        read_alike = 1 if one_claim else len(common) / len(one.reading | other.reading)
        share += (1 - share) * SAME_DOCUMENTS * read_alike
        reasons.append("shared documents")
    return share, " and ".join(reasons)


def descent(ancestry: Ancestry) -> tuple[str, str]:
    """Its model and family, spelt so that equal ones compare equal."""
    model, family = _read_model(ancestry.model)
    return model, ancestry.family.casefold() or family


@remembered(1024)
def _read_model(name: str) -> tuple[str, str]:
    """A model's name without its provider or release date, and its family."""
    model = _RELEASE.sub("", name.strip().casefold().rpartition("/")[2])
    words: list[str] = re.findall("[a-z]+", model)
    for place, word in enumerate(words):
        if word in _FAMILIES and (len(word) > 1 or place == 0):
            return model[model.index(word) :], _FAMILIES[word]
    return model, words[0] if words else ""
