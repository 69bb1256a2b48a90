"""The English of tool names. Every word list that a name is judged by is here."""

import re


def words(text: str) -> frozenset[str]:
    """A word list, written with spaces between."""
    return frozenset(text.split())


LOOKING = words("""
    get list search find lookup read fetch retrieve query describe grep glob ls
""")
"""Verbs that only read wherever they stand in a name."""

ALSO_THINGS = words("list query")
"""Those among them that are also something to be sent."""

OBSERVING = LOOKING | words("""
    analyse analyze browse cat check classify compare count crawl detect diff download estimate
    examine exists explain extract geocode has identify inspect is load locate look navigate ocr
    parse peek ping poll preview recall scan scrape screenshot scroll see show snapshot stat
    summarise summarize tail track transcribe translate validate verify view visit visualise
    visualize wait whoami
""")
"""These too, unless a possible verb comes first: `issue_check` writes a cheque."""

ABOUT = words("status details detail info information history metadata eta availability")
"""Endings that make the word before them a noun, as in `refund_status`."""

READINGS = ABOUT | words("""
    analyzer arxiv balance balances browser checker content contents date datetime definition
    docs documentation faq fetcher finder forecast health hours inspector inventory kb level levels
    location logs metrics news overview price prices quote rate rates reader results retriever
    schema scraper searcher size statistics stats stock summary temperature time tree usage version
    viewer visualizer weather wiki wikipedia
""")
"""Nouns that name a reading, when no verb comes with them."""

OUTWARD = words("""
    buy charge decommission deploy deprovision destroy disburse notify pay provision publish
    purchase refund reimburse release rollout sell send sendmail ship terminate tweet unpublish
    upload wire withdraw
""")
"""Verbs that leave the machine even in the name of an unknown program or function."""

DELETING = words("del delete erase purge remove rm rmdir trash unlink wipe")

CREATING = words("create generate init make mkdir new provision register")

EDITING = words("""
    append apply copy create edit insert make mkdir modify move new overwrite patch rename replace
    save update write
""")

RUNNING = words("eval evaluate exec execute invoke run")

_PLAIN_VERBS = words("""
    abort accept acknowledge acquire activate add adjust allocate allow alter amend approve
    assign attach authorise authorize ban boost bump cancel change clean cleanup clear click close
    configure confirm consume deactivate decline decrease decrement deduct demote deny dequeue
    deregister detach disable disconnect discard dismiss drain drop empty enable enqueue enroll
    ensure escalate evict expire finalise finalize fix flush follow freeze fulfil fulfill give
    halt hide increase increment initiate install invalidate join kick kill launch lower manage
    mark migrate mute override pause place pop press promote prune publish put raise reassign
    rebook reboot redeem reduce refill reject reload renew reopen reorder replenish reschedule
    resend reserve reset resize resolve restart restock restore resume retry revert revoke
    rollback rotate sell send set settle shutdown sign spend start stop submit subscribe suspend
    swap switch sync take terminate toggle truncate turn unassign unblock undo uninstall unlock
    unset unsubscribe upgrade downgrade upsert void waive withdraw zero buy pay reimburse notify
    destroy disburse decommission deprovision unpublish sendmail hire
""")

CHANGING = _PLAIN_VERBS | DELETING | CREATING | EDITING | RUNNING
"""Verbs that change something. A name that holds one is not a read, but see `ALSO_NOUNS`."""

ALSO_NOUNS = words("new run place start stop patch copy change sign make set close follow")
"""Changing verbs that are nouns or adjectives after a read verb, as in `get_workflow_run`."""

TELLING = words("""
    alert broadcast call comment dm email forward invite log mail message post print record reply
    report share sms store text tweet
""")
"""Nouns that are also verbs whose object can be a reading, as in `post_status`."""

NOUN_OR_VERB = (TELLING | OUTWARD | words("""
    archive bid bill block book checkout claim commit credit debit deposit dispatch dispute
    exchange export flag grant hold import invoice issue label link lock merge offer open order
    push queue request return review scale schedule tag trade transfer trigger vote
""")) - CHANGING  # fmt: skip
"""Words that change something when they lead, and are nouns after a read verb."""

CONJUNCTIONS = words("and or then")

FILLERS = words(
    "a all an api async based by current fn function in local my the to tool tools v1 v2"
)

PHRASES = {
    ("check", "in"): "submit",
    ("check", "out"): "submit",
    ("check", "off"): "mark",
    ("for", "sale"): "sell",
    ("load", "funds"): "deposit",
    ("top", "up"): "add",
    ("hand", "off"): "handoff",
    ("page", "up"): "scroll",
    ("page", "down"): "scroll",
    ("exchange", "rate"): "rate",
    ("exchange", "rates"): "rates",
    ("look", "up"): "lookup",
    ("to", "do"): "todo",
    ("sub", "agent"): "agent",
}
"""Pairs of words that mean something other than their parts."""

THINKING = words("""
    think thinking thought thoughts reflect reflection reason reasoning sequential
    sequentialthinking plan planning todo todos
""")
STORES = {
    "memory": "memory",
    "memories": "memory",
    "remember": "memory",
    "memorize": "memory",
    "recall": "memory",
    "note": "notes",
    "notes": "notes",
    "scratchpad": "notes",
}
"""Words for an agent's own store, and the place that each means."""
STORING = EDITING | words("add archival core jot list manage record set store take upsert")

COMPUTING = words("""
    add arithmetic average calc calculate calculation calculator compute divide math maths mean
    multiply power sqrt subtract sum
""")
CALCULATING = words("calc calculate compute")
COMPUTING_OBJECTS = RUNNING | words("expression number numbers two unit units")

ANSWERING = frozenset(
    tuple(name.split("_"))
    for name in words("""
        answer attempt_completion final_answer final_output final_response final_result finish
        give_final_answer message_user reply_user respond respond_user return_answer
        send_message_user structured_output submit_answer submit_final_answer task_complete
    """)
)
"""Whole names, less `FILLERS`, of tools whose arguments go to the user."""
ALSO_ACTS = frozenset({("finish",), ("respond",)})
"""Those that act on a record when they are given its id."""

DELEGATING = words("consult delegate handoff handover")
ADDRESSING = RUNNING | words("ask call dispatch launch spawn start use")
ROLES = words("""
    advisor agent agents analyst assistant coder colleague coworker critic expert planner
    researcher reviewer specialist subagent supervisor worker writer
""")
PEOPLE = words("user human")
ASKING = words("ask clarification clarify followup input question request")

SHELLS = words("bash cmd command commands console sh shell terminal zsh")
PYTHONS = words("ipython jupyter py python python3")
INTERPRETERS = words("code interpreter repl script")
DATABASES = words("""
    bigquery database db duckdb mysql postgres postgresql query snowflake sql sqlite statement
""")

FILES = words("dir directories directory editor file files folder notebook patch str")

REMOTE = words("""
    azure blob bucket cloud cluster device drive dropbox ftp gcs gdrive github gitlab host hostname
    instance instances kubectl owner pod prod production remote s3 server sftp sharepoint slack ssh
""")
"""In a tool's name or an argument's, these say that its files or commands are elsewhere."""

# The names of arguments, in the order in which they are tried.
CODE_KEYS = ("command", "cmd", "commands", "code", "script", "source", "input", "query")
SQL_KEYS = ("sql", "query", "statement", "sql_query", "input")
PATH_KEYS = (
    *("file_path", "path", "notebook_path", "filename", "file_name", "filepath", "filePath"),
    *("file", "target_file", "destination", "directory", "dir_path", "paths"),
)
VERB_KEYS = ("method", "action", "operation")
REQUEST_KEYS = words("input instruction instructions prompt request task")
REPLACED_KEYS = words("old_string old_str old_text oldText search find pattern command")
"""Arguments of an edit that do not end up in the file."""

SAFE_METHODS = words("get head options")
METHODS = SAFE_METHODS | words("delete patch post put")
REQUESTING = words("api curl fetch http https request requests rest url")

WRITING = words("create make mkdir new save write")
"""Edits that make a whole file or folder."""

HOLDINGS = words("""
    access account address amount asset currency funds iban money permission permissions phone
    quantity stake sum wallet
""")
"""What sets a transfer of money, goods or rights apart from a transfer of the conversation."""
RECORDS = words("""
    account asset case contact customer employee iban id member mrn order patient sku subscriber
    subscription ticket user wallet
""")
"""In an argument's name, these show that a call is about a record in some other system."""

CODE_NAME = re.compile(r"[^\s\d@]*+[\d@]\S*")
"""A whole argument that names one particular thing, as no request to a colleague does."""

PATCHED_FILE = re.compile(r"^(?:\*\*\* (?:Add|Update) File: |\+\+\+ b/)(.+)$", re.MULTILINE)

ENDING = DELETING | words("cancel close disable drop revoke")
"""Verbs that leave the machine when their object is a record, as in `cancel_order`."""
LOCAL_WORK = CALCULATING | words("build format generate mock plot print render simulate test")
"""Verbs that keep `build_release` or `format_refund` on this machine."""

PLAIN_NUMBERS = frozenset(
    {0, 1, 2, 3, 4, 10, 12, 24, 60, 100, 180, 255, 360, 365, 1000, 1024, 3600}
)
"""Numbers that arithmetic and units need, so that alone they are nobody's data."""
