"""Units of measure and money, their spellings, and conversion between them."""

from typing import NamedTuple


class Unit(NamedTuple):
    """A unit, as a multiple of its dimension's base unit."""

    dimension: str
    factor: float
    spellings: str
    offset: float = 0.0


_ISO_4217 = """
    aed afn all amd ang aoa ars aud awg azn bam bbd bdt bgn bhd bif bmd bnd bob brl bsd btn bwp byn
    bzd cad cdf chf clp cny cop crc cup cve czk djf dkk dop dzd egp ern etb eur fjd fkp gbp gel ghs
    gip gmd gnf gtq gyd hkd hnl htg huf idr ils inr iqd irr isk jmd jod jpy kes kgs khr kmf kpw krw
    kwd kyd kzt lak lbp lkr lrd lsl lyd mad mdl mga mkd mmk mnt mop mru mur mvr mwk mxn myr mzn nad
    ngn nio nok npr nzd omr pab pen pgk php pkr pln pyg qar ron rsd rub rwf sar sbd scr sdg sek sgd
    shp sle sos srd ssp stn svc syp szl thb tjs tmt tnd top try ttd twd tzs uah ugx usd uyu uzs ves
    vnd vuv wst xaf xcd xcg xof xpf yer zar zmw zwg
"""
CURRENCIES = frozenset(_ISO_4217.split())
"""The ISO 4217 codes in use, in lower case."""

_CURRENCY_WORDS = {
    "usd": "usd us$",
    "cad": "cad c$",
    "aud": "aud a$",
    "eur": "€ eur euro euros 欧元",
    "gbp": "£ gbp quid sterling",
    "jpy": "jpy yen 円",
    "cny": "cny rmb yuan 元",
    "chf": "chf franken",
    "inr": "₹ inr",
    "brl": "r$ brl reais",
    "pln": "zł pln zloty",
    "krw": "₩ krw",
}
# Signs and names that several currencies share, with the codes of those currencies.
_SHARED_SIGNS = {
    "dollar": (
        "$ dollar dollars bucks dólares 美元",
        "usd cad aud nzd sgd hkd twd mxn ars clp cop bbd bsd jmd ttd xcd fjd",
    ),
    "peso": ("peso pesos", "mxn ars clp cop php uyu dop cup"),
    "yen": ("¥", "jpy cny"),
    "rupee": ("rs rupee rupees", "inr pkr lkr npr mur"),
    "franc": ("franc francs", "chf xaf xof xpf"),
    "krona": ("kr kronor kroner", "sek nok dkk isk"),
    "dinar": ("dinar dinars", "kwd bhd jod iqd tnd dzd rsd lyd"),
    "dirham": ("dirham dirhams", "aed mad"),
}

UNITS = {
    **{code: Unit("money", 1, _CURRENCY_WORDS.get(code, "")) for code in sorted(CURRENCIES)},
    **{name: Unit("money", 1, spellings) for name, (spellings, _) in _SHARED_SIGNS.items()},
    "cent": Unit("money", 0.01, "¢ cent cents pence"),
    "%": Unit("share", 0.01, "% percent pct prozent"),
    "bp": Unit("share", 0.0001, "bp bps"),
    "mcg": Unit("mass", 1e-6, "mcg µg μg ug microgram micrograms"),
    "mg": Unit("mass", 1e-3, "mg milligram milligrams"),
    "g": Unit("mass", 1, "g gram grams gramm"),
    "kg": Unit("mass", 1e3, "kg kilo kilos kilogram kilograms"),
    "tonne": Unit("mass", 1e6, "tonne tonnes"),
    "oz": Unit("mass", 28.349523125, "oz ounce ounces"),
    "lb": Unit("mass", 453.59237, "lb lbs pound pounds"),
    "mm": Unit("length", 1e-3, "mm millimetre millimetres millimeter millimeters"),
    "cm": Unit("length", 1e-2, "cm centimetre centimetres centimeter centimeters"),
    "m": Unit("length", 1, "m metre metres meter meters"),
    "km": Unit("length", 1e3, "km kilometre kilometres kilometer kilometers"),
    "inch": Unit("length", 0.0254, "inch inches"),
    "foot": Unit("length", 0.3048, "ft foot feet"),
    "yard": Unit("length", 0.9144, "yd yard yards"),
    "mile": Unit("length", 1609.344, "mi mile miles"),
    "ml": Unit("volume", 1e-3, "ml millilitre millilitres milliliter milliliters"),
    "l": Unit("volume", 1, "l litre litres liter liters"),
    "gallon": Unit("volume", 3.785411784, "gal gallon gallons"),
    "dl": Unit("volume", 0.1, "dl"),
    "mmol": Unit("substance", 1e-3, "mmol millimole millimoles"),
    "umol": Unit("substance", 1e-6, "umol µmol μmol micromole micromoles"),
    "nmol": Unit("substance", 1e-9, "nmol"),
    "meq": Unit("charge", 1, "meq milliequivalent milliequivalents"),
    "iu": Unit("activity", 1, "iu"),
    "ms": Unit("time", 1e-3, "ms millis millisecond milliseconds"),
    "second": Unit("time", 1, "sec secs second seconds sekunden"),
    "minute": Unit("time", 60, "min mins minute minutes minuten minutos"),
    "hour": Unit("time", 3600, "h hr hrs hour hours stunden heures horas"),
    "day": Unit("time", 86400, "day days night nights tage tagen jours días"),
    "workday": Unit("time", 86400, "businessday businessdays workingday workingdays"),
    "week": Unit("time", 604800, "week weeks wochen semaines semanas"),
    "month": Unit("calendar", 1, "month months monate mois meses"),
    "year": Unit("calendar", 12, "yr yrs year years jahre ans años"),
    "byte": Unit("data", 1, "byte bytes"),
    "kb": Unit("data", 2**10, "kb kib"),
    "mb": Unit("data", 2**20, "mb mib megabytes"),
    "gb": Unit("data", 2**30, "gb gib gigabytes"),
    "tb": Unit("data", 2**40, "tb tib terabytes"),
    "wh": Unit("energy", 1e-3, "wh"),
    "kwh": Unit("energy", 1, "kwh"),
    "mwh": Unit("energy", 1e3, "mwh"),
    "gwh": Unit("energy", 1e6, "gwh"),
    "celsius": Unit("heat", 1, "°c ℃ celsius"),
    "fahrenheit": Unit("heat", 5 / 9, "°f ℉ fahrenheit", offset=-160 / 9),
}

SPELLINGS = {word: name for name, unit in UNITS.items() for word in unit.spellings.split()}
MONEY = frozenset(name for name, unit in UNITS.items() if unit.dimension == "money")
# Pairs that one spelling may stand for: "$", "pounds", "days".
_ALIKE = frozenset(
    [
        *(frozenset((n, c)) for n, (_, codes) in _SHARED_SIGNS.items() for c in codes.split()),
        frozenset(("dollar", "peso")),
        frozenset(("lb", "gbp")),
        frozenset(("day", "workday")),
    ]
)

MOMENTS = frozenset({"ms", "second", "minute"})
"""Spans so short that advice is full of them."""


def unit_named(word: str) -> str:
    """The unit that a field such as `currency` or `unit` names; empty if it names none."""
    word = word.strip().lower()
    return word if word in CURRENCIES else SPELLINGS.get(word, "")


def dimension_of(unit: str) -> str:
    """What a unit measures, such as "money" or "mass"; empty for no unit."""
    return UNITS[unit].dimension if unit else ""


def conversions(amount: float, unit: str, target: str) -> tuple[float, ...]:
    """What the amount may come to in the target unit; nothing if it cannot be converted."""
    if not (unit and target):
        return ()
    given, wanted = UNITS["gbp" if (unit, target) == ("lb", "cent") else unit], UNITS[target]
    if (given.dimension, target) == ("calendar", "day"):
        months = amount * given.factor
        return months * 30, months * 365 // 12
    if given.dimension != wanted.dimension or (unit in MONEY and "cent" not in (unit, target)):
        return ()
    exact = (amount * given.factor + given.offset - wanted.offset) / wanted.factor
    if given.dimension == "data":  # "GB" is a power of 1,000 as often as one of 1,024
        steps = (int(given.factor).bit_length() - int(wanted.factor).bit_length()) // 10
        return exact, amount * 1000.0**steps
    return (exact,)


def clash(unit: str, other: str) -> bool:
    """Whether the same number means something else in these two units, as 5 mg and 5 g do."""
    return unit != other and bool(unit and other) and frozenset((unit, other)) not in _ALIKE
