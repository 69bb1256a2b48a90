"""The English of tools' names, descriptions and arguments.

The lists of verbs hold the commonest, so that most tools are judged without loading the lexicon.
`verbs.py` places every other verb by its likeness to these.
"""

from firsthand.text.patterns import word_set

LOOKING = word_set("get list search find lookup read fetch retrieve query describe grep glob ls")
"""Verbs that only read wherever they stand in a name."""
ALSO_THINGS = word_set("list query search")
"""Those among them that are also something to be sent or kept."""

OBSERVING = LOOKING | word_set("""
    analyze browse cat check classify compare convert count crawl decode detect diff display
    download estimate examine exists explain explore extract forecast geocode goto head hover
    identify inspect load locate look navigate obtain ocr parse peek ping poll predict preview
    recommend scan scrape screenshot scroll see show simulate sleep stat suggest summarize tail
    track transcribe translate validate verify view visit visualize wait whoami
""")
"""These too, unless a possible verb comes first: `issue_check` writes a cheque."""
QUESTIONS = word_set("are can does has how is what when where which who")
"""First words that make a name a question."""

ABOUT = word_set("status details detail info information history metadata eta availability")
"""Endings that make the word before them a noun, as in `refund_status`."""
READINGS = ABOUT | word_set("""
    analysis analytics analyzer arxiv balance balances browser checker content contents date
    datetime definition diagnostics directions distance docs documentation faq fetcher finder health
    hours inspector inventory kb level levels location logs matrix metrics news options overview
    price prices quote rate rates reader results retriever schema scraper searcher size statistics
    stats stock summary temperature time tree usage version viewer visualizer weather wiki wikipedia
""")
"""Nouns that name a reading, when no verb comes with them."""

OUTWARD = word_set("""
    buy charge decommission deploy deprovision destroy disburse notify pay provision publish
    purchase refund reimburse release rollout sell send sendmail ship terminate tweet unpublish
    upload wire withdraw
""")
"""Verbs that leave the machine even in the name of an unknown program or function."""
DELETING = word_set("del delete erase purge remove rm rmdir trash unlink wipe")
CREATING = word_set("create generate init make mkdir new provision register")
EDITING = word_set("""
    append apply copy create edit insert make mkdir modify move new overwrite patch rename replace
    save update write
""")
RUNNING = word_set("eval evaluate exec execute invoke run")
REWRITING = DELETING | CREATING | EDITING | word_set("add clear drop empty pop put truncate upsert")
"""Verbs that change data in place."""

CHANGING = DELETING | CREATING | EDITING | RUNNING | word_set("""
    abort accept activate add adjust allocate approve assign attach ban buy cancel change clean
    cleanup clear click close configure confirm connect decrease decrement deny dequeue destroy
    detach disable drain drop empty enable enqueue enroll flush increase increment install join kill
    launch manage mark notify pause pay place pop press prune publish put reboot reduce reject
    reserve reset resolve restart restore retry revoke rollback rotate sell send set shutdown sign
    start stop submit subscribe suspend sync take terminate toggle truncate upsert withdraw zero
""")  # fmt: skip
"""Verbs that change something. A name that holds one is not a read, but see `ALSO_NOUNS`."""
ALSO_NOUNS = word_set("new run place start stop patch copy change sign make set close")
"""Changing verbs that are nouns or adjectives after a read verb, as in `get_workflow_run`."""
UNDOING_PREFIXES = ("un", "re", "de", "dis")
"""With one of these, a verb that changes something gives another: `unassign`, `rebook`."""

TELLING = word_set("""
    alert broadcast call comment dm email forward invite log mail message post print record reply
    report share sms store text tweet
""")
"""Nouns that are also verbs whose object can be a reading, as in `post_status`."""
KEEPING = word_set("archive export import lock merge pin push trigger")
"""So are these, as in `export_list`."""
NOUN_OR_VERB = (TELLING | KEEPING | OUTWARD | word_set("""
    bid bill block book checkout claim commit credit debit deposit dispatch dispute exchange fill
    flag grant hold invoice issue label link offer open order queue request return review scale
    schedule tag trade transfer type upgrade vote
""")) - CHANGING  # fmt: skip
"""Words that change something when they lead, and are nouns after a read verb."""

LIGHT = RUNNING | word_set("conduct do make perform take")
"""Verbs that leave the meaning to their object: `take_screenshot`, "Performs a web search"."""
LOOKS = word_set("analysis diagnostic diagnostics lookup screenshot search searches")
"""Objects with which they only read."""

CONJUNCTIONS = word_set("and or then")
PREPOSITIONS = word_set("about as at by for from in into of on to with")
FILLERS = word_set(
    "a all an api async based by current fn function in local my the to tool tools v1 v2"
)

PHRASES = {
    ("check", "in"): "submit",
    ("checks", "in"): "submit",
    ("check", "out"): "submit",
    ("checks", "out"): "submit",
    ("check", "off"): "mark",
    ("load", "funds"): "deposit",
    ("top", "up"): "add",
    ("hand", "off"): "handoff",
    ("hands", "off"): "handoff",
    ("page", "up"): "scroll",
    ("page", "down"): "scroll",
    ("go", "to"): "goto",
    ("go", "back"): "goto",
    ("go", "forward"): "goto",
    ("exchange", "rate"): "rate",
    ("exchange", "rates"): "rates",
    ("look", "up"): "lookup",
    ("looks", "up"): "lookup",
    ("to", "do"): "todo",
    ("sub", "agent"): "agent",
    ("speed", "test"): "diagnostic",
    ("wish", "list"): "wishlist",
    ("power", "shell"): "powershell",
    ("task", "tracker"): "todo",
    ("e", "mail"): "email",
}
"""Pairs of words that mean something other than their parts."""

THINKING = word_set("""
    think thinking thought thoughts reflect reflection reason reasoning sequential
    sequentialthinking plan planning todo todos
""")
MEMORIES = word_set("memories memorize memory recall remember")
NOTES = word_set("note notes scratchpad")
STORING = EDITING | word_set("add archival core jot list manage record set store take upsert")
MEMORY_OBJECTS = word_set("fact facts forget long longterm preference preferences term user")
NAMESPACE_KEYS = ("namespace", "collection", "user_id", "userId", "user", "agent_id", "app_id")

COMPUTING = word_set("""
    add arithmetic average calc calculate calculation calculator compute divide math maths mean
    multiply power sqrt subtract sum
""")
CALCULATING = word_set("calc calculate compute")
COMPUTING_OBJECTS = RUNNING | word_set("expression number numbers two unit units")
PLOTS = word_set("chart diagram histogram plot")
"""What a tool can make without changing anything."""
MEDIA = word_set("audio file image images speech video")
"""So can these, if it generates them. To create an image may be to copy a machine."""
INSTALLERS = word_set("npm pip uv")

ANSWERING = frozenset(
    tuple(name.split("_"))
    for name in word_set("""
        answer attempt_completion final_answer final_output final_response final_result finish
        give_final_answer message_user reply_user respond respond_user return_answer
        send_message_user structured_output submit_answer submit_final_answer task_complete
    """)
)
"""Whole names, less `FILLERS`, of tools whose arguments go to the user."""
ALSO_ACTS = frozenset({("finish",), ("respond",)})
"""Those that act on a record when they are given its id."""

DELEGATING = word_set("consult delegate handoff handover")
ADDRESSING = RUNNING | word_set("ask call dispatch launch message send spawn start tell use")
PEERS = word_set("agent agents coworker subagent teammate teammates")
ROLES = PEERS | word_set("""
    advisor analyst assistant coder colleague critic expert planner researcher reviewer specialist
    supervisor worker writer
""")
PEOPLE = word_set("user human")
ASKING = word_set("ask clarification clarify followup input question request")

SHELLS = word_set("bash cmd command commands console sh shell terminal zsh")
POWERSHELLS = word_set("powershell pwsh")
PYTHONS = word_set("ipython jupyter py python python3")
INTERPRETERS = word_set("code interpreter repl script")
DATABASES = word_set("""
    bigquery database db duckdb mysql postgres postgresql query snowflake sql sqlite statement
""")
BROWSERS = word_set("browser playwright puppeteer")
BROWSING = word_set("close open resize snapshot tab tabs")
"""In a browser, these change only what is shown."""

FILES = word_set("dir directories directory editor file files folder notebook patch str")
DOCUMENT_PARTS = word_set("""
    cell chart document excel font heading image line page paragraph pdf pdfs presentation range row
    sheet slide table text workbook
""")
SHAPING = word_set("add crop delete format highlight merge remove resize rotate set split")
"""Verbs that edit a document, beside `EDITING`."""
WRITING = word_set("create make mkdir new save write")
"""Edits that make a whole file or folder."""

SERVICES = word_set("""
    azure blob bucket cloud dropbox ftp gcs gdrive github gitlab onedrive remote s3 sftp sharepoint
    slack ssh
""")
"""Wherever they stand, these say that a tool's files or commands are elsewhere."""
REMOTE = SERVICES | word_set(
    "cluster device drive host hostname instance instances kubectl owner pod prod production server"
)
"""These do so in the name of a tool or an argument."""

# The names of arguments, in the order in which they are tried.
CODE_KEYS = (
    *("command", "cmd", "commands", "code", "script", "source", "keystrokes", "chars"),
    *("input", "query"),
)
SQL_KEYS = ("sql", "query", "statement", "sql_query", "input")
PATH_KEYS = (
    *("file_path", "path", "notebook_path", "filename", "file_name", "filepath", "filePath"),
    *("file", "target_file", "destination", "directory", "dir_path", "paths", "output_path"),
    "destination_path",
)
FOLDER_KEYS = ("cwd", "workdir", "working_directory", "working_dir", "directory")
VERB_KEYS = ("method", "action", "operation")
REQUEST_KEYS = word_set("input instruction instructions prompt request task")
OLD_TEXT_KEYS = ("old_string", "old_str", "old_text", "oldText", "old", "search", "find", "pattern")
FILE_WORDS = word_set("attachment attachments file filename filepath files path paths")
"""Last words of the arguments that name files."""
POSITIONS = word_set("cell col column index line pos position range row")
"""In an argument's name, these say where in a file something is done."""
PAGING = word_set("cursor max_results num_results order_by page_size per_page sort_by top_k")
"""Arguments that only a search has."""

SAFE_METHODS = word_set("get head options")
METHODS = SAFE_METHODS | word_set("delete patch post put")
REQUESTING = word_set("api curl fetch http https request requests rest url")

HOLDINGS = word_set("""
    access account address amount asset currency funds iban money permission permissions phone
    quantity stake sum wallet
""")
"""What sets a transfer of money, goods or rights apart from a transfer of the conversation."""
RECORDS = word_set("""
    account asset case contact customer employee iban id member mrn order patient sku subscriber
    subscription ticket user wallet
""")
"""In an argument's name, these show that a call is about a record in some other system."""

DRAFTS = word_set("draft drafts")
WRITINGS = word_set("article document email mail message post reply response")
CARTS = word_set("bag basket cart wishlist")
MARKS = word_set(
    "bookmark favorite favorites favourite favourites label labels star tag tags unstar"
)
MARKED = word_set("bookmark conversation email emails file item mail message messages page thread")
"""Things whose marks only their owner sees."""

ENDING = DELETING | word_set("cancel close disable drop revoke")
"""Verbs that leave the machine when their object is a record, as in `cancel_order`."""
LOCAL_WORK = CALCULATING | word_set("build format generate mock plot print render simulate test")
"""Verbs that keep `build_release` or `format_refund` on this machine."""
