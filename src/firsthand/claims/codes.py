"""What short standard codes stand for: airports, countries, states and provinces, currencies."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from firsthand.claims.units import UNITS, clash
from firsthand.memo import remembered

_STATES = """
    AL Alabama, AK Alaska, AZ Arizona, AR Arkansas, CA California, CO Colorado, CT Connecticut,
    DE Delaware, DC Washington, FL Florida, GA Georgia, HI Hawaii, ID Idaho, IL Illinois,
    IN Indiana, IA Iowa, KS Kansas, KY Kentucky, LA Louisiana, ME Maine, MD Maryland,
    MA Massachusetts, MI Michigan, MN Minnesota, MS Mississippi, MO Missouri, MT Montana,
    NE Nebraska, NV Nevada, NH New Hampshire, NJ New Jersey, NM New Mexico, NY New York,
    NC North Carolina, ND North Dakota, OH Ohio, OK Oklahoma, OR Oregon, PA Pennsylvania,
    PR Puerto Rico, RI Rhode Island, SC South Carolina, SD South Dakota, TN Tennessee, TX Texas,
    UT Utah, VT Vermont, VA Virginia, WA Washington, WV West Virginia, WI Wisconsin, WY Wyoming,
    AB Alberta, BC British Columbia, MB Manitoba, NB New Brunswick, NL Newfoundland,
    NS Nova Scotia, NT Northwest Territories, NU Nunavut, ON Ontario, PE Prince Edward Island,
    QC Quebec, SK Saskatchewan, YT Yukon, NSW New South Wales, VIC Victoria, QLD Queensland,
    TAS Tasmania, SA South Australia, WA Western Australia, NT Northern Territory
"""
_CITY_PARTS = re.compile(r"[-/]| [a-z]{2,3} ")
_ALSO_CALLED = {"US": ("United States", "USA", "America"), "GB": ("UK", "Britain", "England")}


class _Airport(NamedTuple):
    name: str
    city: str
    state: str
    country: str


def names_for(code: str) -> Iterator[str]:
    """The names that someone may have used for what the code stands for."""
    from iso3166 import countries

    yield from (name for each, name in _states() if each == code)
    if country := countries.get(code, None):
        plain = country.name.partition(",")[0].partition(" of ")[0]
        yield from (plain, country.alpha2, country.alpha3, *_ALSO_CALLED.get(country.alpha2, ()))
    if (unit := code.lower()) in UNITS:
        for other, known in UNITS.items():
            yield from () if clash(unit, other) else known.spellings.split()
    if len(code) == 3:
        if airport := _airports().get(code):
            yield from _CITY_PARTS.split(airport.city)
            yield airport.name.split(" Inter")[0].removesuffix(" Airport")
        yield from _metropolitan_areas().get(code, ())


@remembered(512)
def places_in(code: str) -> tuple[str, ...]:
    """The cities with an airport that lie in a state or a country, which a city alone implies."""
    states = {name for each, name in _states() if each == code}
    country = next((name for name in names_for(code) if len(name) == 2), None)
    airports = _airports().values() if states or country else ()
    within = (each for each in airports if each.state in states or each.country == country)
    return tuple(filter(None, (each.city for each in within)))


@cache
def _states() -> list[tuple[str, str]]:
    entries = (entry.split() for entry in _STATES.split(","))
    return [(code, " ".join(name)) for code, *name in entries]


@cache
def _airports() -> dict[str, _Airport]:
    from airportsdata import load

    return {
        code: _Airport(each["name"], each["city"], each["subd"], each["country"])
        for code, each in load("IATA").items()
    }


@cache
def _metropolitan_areas() -> dict[str, list[str]]:
    """For the code of a city with several airports, and for theirs, the city's name and code."""
    from airportsdata import load_iata_macs

    names: dict[str, list[str]] = {}
    for code, city in load_iata_macs().items():
        for each in (code, *city["airports"]):
            names.setdefault(each, []).extend((city["name"], code))
    return names
