"""The plainest words for each sense that the name of a field or an argument can have.

A word that is not here takes the sense of the nearest that is, by the lexicon's vectors.
"""

from firsthand.text.patterns import word_set

OPTIONS = word_set(
    """mode type kind status state format style level priority severity category class tier scope
    sort direction verbosity language lang locale encoding method action operation op visibility
    unit currency label labels tag tags reason role permission emoji strategy side field"""
)
"""They pick a behaviour."""
TUNING = word_set(
    """limit offset page batch chunk buffer font top depth timeout retries retry attempts ttl
    interval wait delay max min threshold temperature seed width height indent precision grace
    reminder port estimate"""
)
POSITIONS = word_set("index idx pos position line row rows col cols column range cell cells x y")
"""Places in a file, a sheet or a page."""
FREE = word_set(
    "password passphrase secret idempotency nonce correlation color colour timezone tz region"
)
"""Whatever they hold is the agent's to choose."""
NUMBERED = word_set(
    "id ids number no num nr account zip postcode ticket issue invoice pr pid seq sku key"
)
"""A number in them is an identifier."""
REFERENCES = NUMBERED | word_set(
    """uuid guid ref reference code iban bic swift card isbn user username login handle owner
    assignee reviewer member recipient recipients to cc bcc payee beneficiary customer client
    patient employee vendor supplier attendee attendees guest guests name names email phone mobile
    tel address street city postal host hostname server instance cluster namespace bucket database
    db table index volume service deployment repo repository branch path file filename folder
    directory url uri link domain channel queue topic project order booking reservation room drug
    medication product item version resource target sha commit pod node group team case matter
    policy contract doctor manager approver author contact employer hotel restaurant"""
)
"""They point at something that must already exist."""
CODES = word_set("symbol ticker airport origin destination country state province")
MONEY = word_set(
    """amount price cost fee fare total subtotal balance sum salary wage refund credit debit tip
    deposit budget rent charge payment bid spend premium revenue tax due owed paid billed net gross
    deductible betrag preis montant prix importe precio"""
)
MEASURES = word_set("dose dosage quantity qty replicas shares rate discount percent")
"""Even a small number in them matters."""
COUNTS = word_set("quantity qty count units hours nights days seats guests stock")
RATES = word_set("rate percent pct percentage discount tax vat fx")
LENGTHS = word_set("duration length")
PORTIONS = word_set("serves servings portions yield")
FORESEEN = word_set("scheduled planned expected estimated promised requested")
FREQUENCIES = word_set("frequency freq schedule recurrence repeat sig interval cadence cron")
CHANGES = word_set("change delta adjustment")
"""An amount in them goes up or down by its sign."""
INSTANTS = word_set("at time timestamp ts date created updated expires start end")
NAMES = word_set("name title subject label summary")
"""What a record is called."""
NEW_NAMES = word_set(
    "name username title label slug branch filename path file alias nickname key tag code version"
)
TARGETS = word_set("new destination dest output out save")
"""Before one of `NEW_NAMES`, they say that the call brings it into being."""
PROSE = word_set(
    """body text message content subject title description note notes comment summary reason
    memo details answer query prompt thought instructions html markdown"""
)
OVERTAKEN = word_set("old previous former original from")
FORMER = OVERTAKEN | {"current"}
CHANGING = word_set(
    "update set change modify edit patch put adjust assign reassign move reschedule link"
)
DISCARDING = word_set("delete discard remove cancel clear empty abandon void")
ADDING = word_set("add append attach insert")
UNDOING = word_set("rollback revert restore undo")
FROM = word_set("from source src")
TO = word_set("to destination dest target")
