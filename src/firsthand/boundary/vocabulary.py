"""The built-in triggers, paces and domains. A policy adds to them under the same names."""

import re

from firsthand.boundary.phrases import listed
from firsthand.policy.knowledge import Domain, Trigger

_OWNERS = [
    f"{owner} {which}"
    for owner in ("my", "our")
    for which in ("", "last", "next", "latest", "recent", "current", "upcoming")
]
_RECORDS = listed("""
    account, address, appointment, balance, bill, booking, budget, calendar, claim, client,
    contract, customer, database, delivery, employee, flight, inbox, inventory, invoice, meeting,
    order, package, parcel, payment, payroll, refund, reservation, revenue, salary, sales, schedule,
    server, shipment, subscription, supplier, ticket, transaction, vendor, test result
""")
_ARTEFACTS = listed("""
    attachment, codebase, csv, dataset, document, file, folder, image, invoice, log, pdf, photo,
    recording, repo, repository, screenshot, spreadsheet
""")

TRIGGERS = {
    "private": Trigger(
        needs_lookup=True,
        terms=(
            *(f"{owner} {record}" for owner in _OWNERS for record in _RECORDS),
            *(f"{which} {thing}" for which in ("this", "attached") for thing in _ARTEFACTS),
        ),
    ),
    "local": Trigger(
        needs_lookup=True,
        terms=listed("""
            near me, near here, around here, closest to me, in my area, in my town, in my city,
            in my neighborhood, in my neighbourhood, minute walk, open now
        """),
    ),
    "clock": Trigger(
        needs_lookup=True,
        terms=listed("""
            what time is it, what day is it, what year is it, today's date, date today, time now
        """),
    ),
    "named_source": Trigger(
        needs_lookup=True,
        terms=listed("""
            search the web, search online, look online, look it up, search wikipedia,
            according to wikipedia, english wikipedia, wikipedia page, wikipedia article,
            on their website, on its website, official website, wayback machine,
            according to google, on arxiv, on pubmed, et al,
            in the paper, paper by, paper titled, paper published,
            an article by, article titled, article published, in the blog post, in the video,
            in the youtube video, in the photo, in the screenshot, in the dataset, official data,
            in the annual report, in the press release, in the changelog
        """),
    ),
    "citation": Trigger(
        terms=listed("""
            cite a, cite the, cite some, cite two, cite three, cite five, citation for,
            with citation, doi of, doi for, isbn of, isbn for, page number, which page, exact quote,
            exact wording, word for word, verbatim, phone number of, phone number for,
            email address of
        """),
    ),
}

PATTERNS = {
    "private": re.compile(
        rf"\b(?:{'|'.join(_RECORDS)})(?<!executive order)(?<!flight)(?: number| no\.| id)?:? "
        r"(?:#\w+|(?!(?:19|20)\d\d\b)(?=[\w-]{0,12}\d)[\w-]{4,})"
        r"|\b[\w-]{1,64}\.(?:csv|xlsx?|docx?|pptx?|pdf|txt|png|jpe?g|mp[34]|zip)\b"
    ),
    "named_source": re.compile(
        r"\b(?:https?://\S+|www\.\S+|10\.\d{4,}/\S+|arxiv:\S+"
        r"|according to [^.?,\n]{1,50} (?:website|database|web ?page)\b)"
    ),
}
"""What sets off a trigger of the same name and cannot be listed: identifiers, files and links."""

ADVICE = re.compile(r"\bhow (?:to|(?:do|can|should|would) (?:i|we|you))\b|\bshould (?:i|we)\b")
"""Asking how to find "my order" needs no sight of the order."""

PACES = {
    "days": listed("""
        today, tonight, tomorrow, yesterday, right now, at the moment, this week, weather, forecast,
        price, exchange rate, trading, score, news, headline, traffic, trending, what time
    """),
    "months": listed("""
        current, currently, now, latest, newest, recent, recently, last, next, upcoming, so far,
        yet, still, this year, this month, season, version, rate, ranking, how old, reigning, cost,
        worth
    """),
}
"""Words which show how soon a changing answer goes stale. With none, it takes years."""


def _domain(terms: str, near: str = "") -> Domain:
    return Domain(terms=listed(terms), near=tuple(near.split()))


DOMAINS = {
    "medicine": _domain(
        """medicine, medical, health, illness, injury, wound, fracture, clinical, prescription,
        nurse, hospital, tablet, injection, blood, heart, lung, brain, stomach, pancreas, thyroid,
        bowel, skin, bone, muscle, nerve, artery, hormone, cholesterol, hypertension, stroke,
        tumour, arthritis, gout, migraine, headache, nausea, cough, rash, flu, pneumonia, sepsis,
        anaemia, epilepsy, dementia, depression, virus, inflammation, metformin, warfarin, statin,
        amoxicillin, penicillin, morphine, steroid, acetaminophen, anaesthesia, medication, drug,
        dose, dosage, symptom, diagnosis, disease, treatment, patient, doctor, surgery, infection,
        vaccine, antibiotic, cancer, diabetes, insulin, asthma, blood pressure, fever, pain,
        pregnancy, side effect, ibuprofen, paracetamol, aspirin, heart attack, kidney, liver,
        therapy, syndrome, allergy, dog bite, cat scratch, cat allergy, dog allergy, bird flu,
        swine flu, chicken pox, calf muscle, calf pain""",
        near="veterinary dentistry",
    ),
    "veterinary": _domain(
        """veterinary, veterinarian, vet, pet, dog, puppy, cat, kitten, horse, foal, cow, cattle,
        calf, sheep, goat, pig, rabbit, hamster, ferret, parrot, poultry, livestock, canine,
        feline, equine, bovine, labrador, retriever, terrier, beagle, poodle, spaniel, bulldog,
        collie, german shepherd, heartworm, tortoise, gerbil"""
    ),
    "dentistry": _domain(
        "dental, dentist, tooth, teeth, molar, root canal, orthodontic, gingivitis, canine tooth"
    ),
    "biology": _domain(
        """biology, gene, dna, rna, enzyme, species, evolution, photosynthesis, mitosis,
        chromosome, ecosystem, organism, botany""",
        near="chemistry",
    ),
    "chemistry": _domain(
        """chemistry, chemical, molecule, molar mass, periodic table, catalyst, solvent, oxidation,
        boiling point, atomic number""",
        near="physics",
    ),
    "physics": _domain(
        """physics, quantum, relativity, gravity, velocity, momentum, electron, photon, voltage,
        thermodynamics, speed of light, planet, galaxy, black hole, orbit""",
        near="engineering",
    ),
    "engineering": _domain(
        "engineering, circuit, torque, turbine, load bearing, welding, concrete, wiring, hydraulic"
    ),
    "mathematics": _domain(
        """mathematics, math, theorem, equation, integral, algebra, geometry, calculus,
        prime number, square root, probability, matrix, polynomial, triangle"""
    ),
    "software": _domain(
        """software, programming, code, debug, recursion, array, variable, server, browser, html,
        css, json, typescript, rust, operating system, tcp, hash table, python, javascript, java,
        sql, api, compiler, algorithm, database, linux, git, http, source code, regex, docker,
        kubernetes""",
        near="security",
    ),
    "security": _domain(
        "cybersecurity, malware, ransomware, phishing, vulnerability, cve, firewall, encryption"
    ),
    "law": _domain(
        """law, legal, attorney, judge, jury, trial, appeal, verdict, precedent, jurisdiction,
        evidence, hearsay, habeas corpus, constitution, crime, prosecution, bail, damages, lease,
        warranty, trademark, inheritance, probate, dismissal, employer, bankruptcy, lawyer, court,
        lawsuit, sue, statute, contract, liability, negligence, tort, copyright, patent, tenant,
        landlord, divorce, custody, felony, plaintiff, defendant""",
        near="tax",
    ),
    "tax": _domain("tax, tax law, taxable, vat, irs, hmrc, deduction, capital gains, withholding"),
    "finance": _domain(
        """finance, stock, shareholder, equity, asset, debt, credit, fund, hedge, yield, revenue,
        profit, cash flow, accounting, valuation, savings, currency, recession, bond, dividend,
        interest rate, mortgage, loan, investment, portfolio, inflation, bank, pension, etf,
        compound interest, gdp, balance sheet""",
        near="tax insurance cryptocurrency",
    ),
    "insurance": _domain("insurance, insurer, deductible, underwriting, policyholder, actuary"),
    "cryptocurrency": _domain("cryptocurrency, crypto, bitcoin, ethereum, blockchain, stablecoin"),
    "history": _domain(
        "history, war, empire, dynasty, revolution, ancient, medieval, century, treaty, emperor",
        near="politics",
    ),
    "politics": _domain(
        "politics, election, president, prime minister, parliament, senate, congress, government"
    ),
    "geography": _domain(
        "geography, capital of, river, mountain, continent, ocean, country, desert, island, lake"
    ),
    "sport": _domain(
        """sport, football, soccer, basketball, baseball, tennis, cricket, olympics, world cup,
        super bowl, championship, league, nba, nfl"""
    ),
    "arts": _domain(
        "novel, poem, painting, painted, opera, symphony, film, movie, song, album, actor, composer"
    ),
    "cooking": _domain("cooking, recipe, bake, roast, ingredient, oven, sauce, dough, cuisine"),
}
