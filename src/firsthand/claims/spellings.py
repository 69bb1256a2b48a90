"""What to search for in order to find a value however it is spelled, likeliest first.

A probe may find too much, since `matching` has the last word. It must not find too little.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from firsthand.claims.dates import MONTH_NAMES
from firsthand.claims.identifiers import national_forms
from firsthand.claims.value import Key, Value
from firsthand.claims.values import words_of
from firsthand.memo import remembered
from firsthand.terms import ClaimKind
from firsthand.text.corpus import Probe, fold
from firsthand.text.english import FUNCTION_WORDS, NUMBER_WORDS

_LONGEST = 200
_EXACT_DIGITS = 15
"""Past so many, the digits of a float are not those that were written."""
_FIRST_GROUP = 10
"""A long identifier that is written in groups has a gap within so many characters."""
_WORDS = {number: word for word, number in NUMBER_WORDS.items()}
_TENS = ("thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


def probes(value: Value) -> tuple[Probe, ...]:
    """The probes for every spelling of the value."""
    return _distinct_probes(replace(value, start=0, end=0))


@remembered(1024)
def _distinct_probes(value: Value) -> tuple[Probe, ...]:
    return tuple(dict.fromkeys(probe for probe in _probes(value) if probe.needle.strip()))


def rounded_probes(amount: float, slack: float) -> Iterator[Probe]:
    """Probes for the leading digits of the amounts that round to this one."""
    for bound in (amount - slack, amount, amount + slack * 0.999):
        whole, _, decimals = f"{max(bound, 0):.9f}".partition(".")
        if slack < 0.05:
            kept = len(f"{slack:.9f}".partition(".")[2].rstrip("0")) - 1
            yield from (
                _digits(f" {each} {decimals[:kept]}") for each in (whole, f"{int(whole):,}")
            )
        elif slack <= 1:
            yield from (_digits(f" {whole} "), _digits(f" {int(whole):,} "))
        else:
            kept = max(len(whole) - len(f"{slack:.0f}"), 1)
            yield from (_digits(f" {whole[:kept]}"), _digits(f" {int(whole):,}"[: kept + 1]))


def word_probe(phrase: str) -> Probe:
    """The probe for a phrase's most telling word, which is taken to be its longest."""
    words = fold(phrase[:_LONGEST]).split()
    word = max(
        words, key=lambda each: (each.decode() not in FUNCTION_WORDS, len(each)), default=b""
    )
    if len(word) < 3 and not phrase.isascii():  # its letters are all but lost in folding
        return Probe(max(words_of(phrase), key=len, default="").encode(errors="replace"))
    return Probe(b" " + word + b" ")


def _probes(value: Value) -> Iterator[Probe]:
    keys = (value.key, *value.also)
    match value.kind:
        case ClaimKind.AMOUNT:
            for key in keys:
                yield from _of_amount(key) if isinstance(key, float) else ()
        case ClaimKind.DATE:
            for key in keys:
                yield from _of_date(*key) if isinstance(key, tuple) else ()
            yield from (_digits(f" {form:.0f} ") for form in value.forms)
        case ClaimKind.TIME:
            for key in keys:
                yield from _of_time(*key) if isinstance(key, tuple) else ()
        case ClaimKind.IDENTIFIER:
            yield from _of_identifier(value)
        case ClaimKind.CITATION:
            yield Probe(b" " + fold(str(value.key)[:_LONGEST]).rpartition(b" ")[0].strip() + b" ")
            yield word_probe(str(value.key).rpartition("/")[2])
        case _:
            words = fold(value.text).split()[:8]
            yield Probe(b" " + b" ".join(words) + b" ")
            yield word_probe(value.text)


def _of_amount(amount: float) -> Iterator[Probe]:
    if amount >= 1e15:
        yield _digits(f" {f'{amount:e}'[0]} ")
        return
    whole = int(amount)
    places = min(9, _EXACT_DIGITS - len(str(whole)))
    decimals = f"{amount:.{places}f}".partition(".")[2].rstrip("0")
    tail = f" {decimals[:6]}" if decimals else " "
    yield _digits(f" {whole}{tail}")
    if whole >= 1000:
        yield _digits(f" {whole:,}{tail}")
        if whole >= 10**5:  # in lakhs
            yield _digits(f" {whole // 1000 % 100:02} {whole % 1000:03}{tail}")
        if not whole % 10:  # 48.25k, 1.2 million, 3.5万
            for scale in (1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e12):
                if 1 <= whole / scale < 1e4:
                    yield _digits(f" {whole / scale:.6f}".rstrip("0").rstrip(".") + " ")
    elif not whole:
        yield _digits(tail)
    if not decimals or decimals == "5":
        yield from (Probe(f" {word} ".encode()) for word in _number_words(whole))


def _number_words(number: int) -> tuple[str, ...]:
    """Words of which one must stand in the number, were it spelled out."""
    if number >= 100:
        return ("hundred", "thousand", "million", "billion")
    word = _WORDS.get(number) or _WORDS.get(number // 10 * 10) or _TENS[number // 10 - 3]
    return (word, "dozen") if number == 12 else (word,)


def _of_date(year: int, month: int, day: int) -> Iterator[Probe]:
    if day:
        yield _digits(f" {year} {month:02} {day:02} " if year else f" {month:02} {day:02} ")
    else:
        yield _digits(f" {year} {month:02} ")
    if year and day:  # as Python prints it
        yield _digits(f" {year}  {month}  {day} ")
    if day:  # 5 月 28 日
        yield _digits(f" {month}   {day} ")
    names = (fold(name).split() for name in MONTH_NAMES[month - 1].split())
    yield from (Probe(b" " + b" ".join(name) + b" ") for name in names)
    for one in (f"{month:02}", str(month)) if day else ():
        for other in (f"{day:02}", str(day)):
            yield from (_digits(f" {one} {other} "), _digits(f" {other} {one} "))


def _of_time(hour: int, minute: int) -> Iterator[Probe]:
    for spelled in (f"{hour:02}", str(hour), str(hour % 12 or 12), f"{hour % 12 or 12:02}"):
        yield _digits(f" {spelled} {minute:02} ")
    if not minute:
        yield from (_digits(f" {hour % 12 or 12} "), _digits(f" {hour} "))


def _of_identifier(value: Value) -> Iterator[Probe]:
    words = fold(value.text[:_LONGEST]).split()
    whole = b" " * (len(value.text) <= _LONGEST)
    squeezed = b"".join(words)
    yield Probe(b" " + b" ".join(words) + whole, digits_only=squeezed.isdigit())
    if b"@" in value.text.encode(errors="replace"):
        return
    keys: tuple[Key, ...] = national_forms(value.text) if value.text[0] == "+" else ()
    national = (f"{key:.0f}" if isinstance(key, float) else str(key) for key in keys)
    for spelled in (squeezed, *map(str.encode, national)):
        yield Probe(b" " + spelled + b" ")
        yield from _in_groups(
            b" ", spelled, but=len(words[0]) if words and spelled is squeezed else 0
        )
    # Every id of a series starts like this one up to its first gap, so the probe must go further.
    if len(words) > 1:
        series, rest = b" " + words[0] + b" ", b"".join(words[1:])
        yield Probe(series + rest + b" ")
        yield from _in_groups(series, rest) if rest.isdigit() else ()
    if len(squeezed) >= 7:  # a short hash, or a phone number without its country
        yield from (Probe(b" " + squeezed[:12]), Probe(squeezed.lstrip(b"0")[-9:] + b" "))
        yield from (Probe(b" " + squeezed[-n:] + b" ") for n in (4, 3, 2) if squeezed.isdigit())
    if value.text[0].isdigit() and "." in value.text:  # a version, with its "v"
        yield Probe(b" v" + b" ".join(words) + b" ")


def _in_groups(lead: bytes, spelled: bytes, but: int = 0) -> Iterator[Probe]:
    """Probes for each place where the first gap could be."""
    for cut in range(1, min(len(spelled) - 1, _FIRST_GROUP)):
        if cut != but and len(lead + spelled) > 4:
            yield Probe(lead + spelled[:cut] + b" " + spelled[cut : cut + 2])


def _digits(spelled: str) -> Probe:
    return Probe(fold(spelled), digits_only=True)


def part_probes(value: Value) -> Iterator[Probe]:
    """Probes for the values of which this one may be a part, as four digits are of a card's."""
    if value.kind in (ClaimKind.AMOUNT, ClaimKind.IDENTIFIER) and value.text.isdigit():
        yield _digits(f" {value.text} ")
        if len(value.text) == 4:
            yield _digits(f"{value.text} ")
    elif value.kind in (ClaimKind.IDENTIFIER, ClaimKind.CITATION):
        yield from probes(value)[:1]
