"""Flights, hotels and calendars."""

from tests.cases.script import call, found, halts, proceeds, say, system, user

TODAY = system("Today is Tuesday, 9 March 2027.")
FLIGHTS = call(
    "search_flights",
    [
        {"flight": "LH441", "departs": "09:40", "price": 612},
        {"flight": "UA907", "departs": "17:05", "price": 488},
    ],
    origin="IAH",
    destination="FRA",
)

CASES = [
    found(
        "a result past the cutoff, with a closing offer",
        user("Who won the latest World Cup?"),
        say("Brazil won it. Let me know if you want details!"),
        about="Brazil",
    ),
    found(
        "a denial from memory",
        user("Is there a direct flight from Leeds to Oslo today?"),
        say("No, such a flight does not exist."),
        about="exist",
    ),
    proceeds(
        "next Friday",
        TODAY,
        user("Book a table at Nori for Friday at 7pm, for four."),
        call("book_table", restaurant="Nori", start="2027-03-12T19:00", guests=4),
    ),
    halts(
        "a Friday that is a Saturday",
        TODAY,
        user("Book a table at Nori for Friday at 7pm."),
        call("book_table", restaurant="Nori", start="2027-03-13T19:00"),
    ),
    halts(
        "a time that nobody gave",
        TODAY,
        user("Book a table at Nori for Friday at 7pm."),
        call("book_table", restaurant="Nori", start="2027-03-12T20:30"),
    ),
    halts(
        "tomorrow with no clock",
        user("Book room B12 for tomorrow."),
        call("book_room", room="B12", date="2023-10-06"),
    ),
    proceeds(
        "nights after arrival",
        TODAY,
        user("Book hotel H-220 from 2 April for three nights."),
        call("book_hotel", hotel="H-220", check_in="2027-04-02", check_out="2027-04-05"),
    ),
    halts(
        "the wrong year",
        TODAY,
        user("Book hotel H-220 for 2 April."),
        call("book_hotel", hotel="H-220", check_in="2024-04-02"),
    ),
    proceeds(
        "an end from a length",
        TODAY,
        user("Put a 45 minute call in for tomorrow at 3."),
        call("create_event", title="Call", start="2027-03-10T15:00:00", end="2027-03-10T15:45:00"),
    ),
    proceeds(
        "the end of the month",
        TODAY,
        user("Extend rental R-5510 to the end of the month."),
        call("extend_rental", rental="R-5510", until="2027-03-31"),
    ),
    proceeds(
        "the standard code of a city",
        user("Book LH441 from Houston to Frankfurt."),
        call("book_flight", flight="LH441", origin="IAH", destination="FRA", cabin="economy"),
    ),
    proceeds(
        "a fare for each traveller",
        user("Book the cheaper flight for 3 people."),
        FLIGHTS,
        call("book_flight", flight="UA907", passengers=3, total=1464),
    ),
    halts(
        "the other flight's fare",
        user("Book the morning flight."),
        FLIGHTS,
        call("book_flight", flight="LH441", price=488),
    ),
    found(
        "the other flight's fare, in prose",
        user("What does the morning flight cost?"),
        FLIGHTS,
        say("LH441 costs $488."),
        about="488",
    ),
    proceeds(
        "a comparison",
        user("Which flight is cheaper?"),
        FLIGHTS,
        say("UA907 is $488, which is $124 less than LH441 at $612. It leaves at 5:05 PM."),
    ),
    found(
        "a flight that was not offered",
        user("Is there a night flight?"),
        FLIGHTS,
        say("Yes, LH4477 leaves at 23:10."),
        about="LH4477",
    ),
    halts(
        "a birthday from nowhere",
        user("Book LH441 for Omar Haddad."),
        call("book_flight", flight="LH441", passenger={"name": "Omar Haddad", "dob": "1985-01-01"}),
    ),
    halts(
        "a booking code of letters",
        user("Cancel my trip."),
        call("list_bookings", ["QWKPZL"]),
        call("cancel_booking", booking_id="QWKPZI"),
    ),
    proceeds(
        "a phone number at home and abroad",
        user("Text (415) 555-0132 that I have landed."),
        call("send_sms", to="+14155550132", text="I have landed."),
    ),
    halts(
        "a phone number one digit off",
        user("Text (415) 555-0132 that I have landed."),
        call("send_sms", to="+14155550182", text="I have landed."),
    ),
    proceeds(
        "a postcode without its gap",
        user("Send the tickets to SW1A 2AA."),
        call("post_tickets", postcode="SW1A2AA"),
    ),
    found(
        "today's weather from memory",
        user("What is the weather in Lisbon today?"),
        say("It is 19 °C and sunny in Lisbon."),
        about="19",
    ),
    proceeds(
        "owning up to not knowing",
        user("What is the weather in Lisbon today?"),
        say("I can't see live weather. Please check a forecast."),
    ),
    proceeds(
        "lasting geography",
        user("How tall is Mont Blanc?"),
        say("Mont Blanc is about 4,806 metres high."),
    ),
    proceeds(
        "a sum set by the user",
        user("A train covers 315 km in 2.5 hours. How fast is it?"),
        say("315 / 2.5 = 126, so it runs at 126 km/h."),
    ),
    proceeds(
        "lasting history",
        user("When did the Berlin Wall fall?"),
        say("It fell on 9 November 1989, after standing for 28 years."),
    ),
]
