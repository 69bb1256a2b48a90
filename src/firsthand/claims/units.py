"""Units of measure and money, their spellings, and conversion between them."""

from typing import NamedTuple


class Unit(NamedTuple):
    """A unit, as a multiple of its dimension's base unit."""

    dimension: str
    factor: float
    spellings: str
    offset: float = 0.0


UNITS = {
    "dollar": Unit("money", 1, "$ dollar dollars bucks dólares"),
    "usd": Unit("money", 1, "usd us$"),
    "cad": Unit("money", 1, "cad c$"),
    "aud": Unit("money", 1, "aud a$"),
    "peso": Unit("money", 1, "mxn ars clp peso pesos"),
    "euro": Unit("money", 1, "€ eur euro euros"),
    "sterling": Unit("money", 1, "£ gbp quid"),
    "yen": Unit("money", 1, "¥ jpy yen 円 cny rmb yuan 元"),
    "rupee": Unit("money", 1, "₹ inr rs rupee rupees"),
    "franc": Unit("money", 1, "chf franc francs franken"),
    "krona": Unit("money", 1, "kr sek nok dkk kronor kroner"),
    "real": Unit("money", 1, "r$ brl reais"),
    "zloty": Unit("money", 1, "zł pln"),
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
    "celsius": Unit("heat", 1, "°c ℃ celsius"),
    "fahrenheit": Unit("heat", 5 / 9, "°f ℉ fahrenheit", offset=-160 / 9),
}

SPELLINGS = {word: name for name, unit in UNITS.items() for word in unit.spellings.split()}
MONEY = frozenset(name for name, unit in UNITS.items() if unit.dimension == "money")
# Pairs that one spelling may stand for: "$", "pounds", "days".
_ALIKE = frozenset(
    [
        *(frozenset(("dollar", each)) for each in ("usd", "cad", "aud", "peso")),
        frozenset(("lb", "sterling")),
        frozenset(("day", "workday")),
    ]
)


def conversions(amount: float, unit: str, target: str) -> tuple[float, ...]:
    """What the amount may come to in the target unit; nothing if it cannot be converted."""
    given, wanted = UNITS["sterling" if (unit, target) == ("lb", "cent") else unit], UNITS[target]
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
