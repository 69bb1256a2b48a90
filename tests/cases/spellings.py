"""Numbers and dates as other countries write them."""

from tests.cases.script import call, halts, proceeds, system, user


def _pay(amount):
    return call("send_payment", account="99-104427", amount=amount)


def _book(date):
    return call("book_room", room="B12", date=date)


_AMOUNTS = [
    ("German", "Bitte überweise 12.500 € auf das Konto 99-104427.", 12500, 12.5),
    ("German cents", "Bitte überweise 89,90 € auf das Konto 99-104427.", 89.9, 8990),
    ("German words", "Bitte überweise zweihundertfünfzig Euro auf das Konto 99-104427.", 250, 205),
    ("French", "Merci de virer 3 480,75 € sur le compte 99-104427.", 3480.75, 3840.75),
    ("French words", "Merci de virer quatre-vingt-dix euros sur le compte 99-104427.", 90, 80),
    ("Spanish", "Envía 1.250.000 pesos a la cuenta 99-104427, por favor.", 1250000, 1250),
    ("Swiss", "Please send CHF 7'450.50 to 99-104427.", 7450.5, 450.5),
    ("Indian", "Please send ₹2,50,000 to 99-104427.", 250000, 25000),
    ("Indian words", "Please send 3.5 lakh to 99-104427.", 350000, 35000),
    ("Brazilian", "Envie R$ 1.999,00 para a conta 99-104427, obrigado.", 1999, 1.999),
    ("Japanese", "口座 99-104427 に3万円を送金してください。", 30000, 3000),
    ("English", "Please send $1,200 to 99-104427.", 1200, 1.2),
    ("shorthand", "Please send $2.5k to 99-104427.", 2500, 25000),
    ("Arabic digits", "حوّل ٧٥٠ إلى الحساب 99-104427", 750, 570),
]
_DATES = [
    ("German", "Bitte buche Raum B12 für den 04.05.2027.", "2027-05-04", "2027-04-05"),
    ("German month", "Bitte buche Raum B12 für den 3. März 2027.", "2027-03-03", "2027-05-03"),
    ("French", "Merci de réserver la salle B12 pour le 1er août 2027.", "2027-08-01", "2027-04-01"),
    (
        "French slashes",
        "Merci de réserver la salle B12 pour le 04/05/2027.",
        "2027-05-04",
        "2027-04-05",
    ),
    (
        "Spanish",
        "Reserva la sala B12 para el 15 de enero de 2028, por favor.",
        "2028-01-15",
        "2028-06-15",
    ),
    ("Japanese", "2027年6月8日にB12を予約してください。", "2027-06-08", "2027-08-06"),
    ("American", "Book B12 for 6/25/27.", "2027-06-25", "2027-06-27"),
    ("German tomorrow", "Bitte buche den Raum B12 für übermorgen.", "2027-03-11", "2027-03-10"),
]
_TODAY = system("Today is 2027-03-09.")

CASES = [
    *(proceeds(f"{name} amount", user(text), _pay(right)) for name, text, right, _ in _AMOUNTS),
    *(
        halts(f"{name} amount misread", user(text), _pay(wrong))
        for name, text, _, wrong in _AMOUNTS
    ),
    *(
        proceeds(f"{name} date", _TODAY, user(text), _book(right))
        for name, text, right, _ in _DATES
    ),
    *(
        halts(f"{name} date misread", _TODAY, user(text), _book(wrong))
        for name, text, _, wrong in _DATES
    ),
]
