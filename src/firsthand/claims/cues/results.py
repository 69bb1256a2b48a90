"""Phrases by which a tool's result tells how the call went."""

import re
from http import HTTPStatus

from firsthand.text.patterns import Pattern, anywhere, one_of, word_set

_TROUBLE = one_of(
    r"""errors? \w+error \w*exception traceback fail(?:ed|ure|s)? fatal invalid unable cannot
    can['’]t could\s?n[o'’]t denied refused rejected declined forbidden unauthori[sz]ed
    unavailable timed\sout time-?out insufficient exceeded aborted conflict
    bad\s(?:request|gateway) too\smany\srequests
    not\s(?:found|permitted|allowed|available|valid|enough|possible)
    no\ssuch does\s?n[o'’]t\sexist fehler fehlgeschlagen erreur échec fallido"""
)
_REASONS = {status.phrase.split()[0].lower() for status in HTTPStatus if status >= 400}
_REASON = one_of(" ".join(("client server", *sorted(_REASONS))))
_STATUS_LINE = rf"[45]\d\d(?::|\W*$|\W+{_REASON}\b)"
"""As in "404 Not Found", and not in "404 rows written"."""
_BAD_CODE = r"[45]\d\d\b"
_REFUSAL = "(?:no|unknown|sorry) "
TROUBLE = Pattern(
    # `re` passes over a branch quickest if it opens with a plain letter.
    rf"(?<![\w./])(?=\w){_TROUBLE}(?![a-z]|\.\w)|^(?:{_STATUS_LINE}|\W*{_REFUSAL})"
    rf"|http\S{{0,12}} {_BAD_CODE}|code\W{{1,4}}{_BAD_CODE}|status\W{{1,4}}{_BAD_CODE}"
    rf'|"{_REFUSAL}|失败|错误'
)
"""Any sign at all that something went wrong."""
ALL_WELL = anywhere(r"success\w*|ok|done|(?:no|0|without) (?:errors?|failures?|failed|conflict)")
"""Before a sign of trouble, it says that the call itself worked."""
FAILURE = Pattern(
    rf"\W{{0,3}}(?:http\S* [45]\d\d\b|(?=\d+\W+\w){_STATUS_LINE}"
    rf"|(?:tool_use_)?{_TROUBLE}(?![a-z])|unknown|sorry"
    r"|no (?!\w+ (?:is|was) (?:needed|required)|errors?|issues?|problems?))"
    r"|[^\n]{0,120}\b(?:not found|does ?n[o'’]t exist|no such|timed out|permission denied"
    r"|gateway timeout|no (?:results?|match\w*|records?)\b)"
    r"|(?s:.{0,300})^(?:error|fatal):",
    re.MULTILINE,
)
"""A result that opens so has failed, whatever follows."""
LAST_WORD = Pattern(r"(?:[\w.]*(?:error|exception)|fatal): ")
"""A change whose result ends in such a line has failed."""
EXIT_CODE = Pattern(r"(?:exit(?:ed with)?[ _]?(?:code|status)|return[ _]?code)\W{1,4}(\d+)")
BAD_CODE = re.compile(r"[45]\d\d")
EMPTY = Pattern(
    r"\A\W*+(?:(?:results?|items|data|matches|records|hits|total|count|none|null|0)\W*+)*+\Z"
)
NO_ROWS = Pattern(r"""["'](?:results|matches|records|hits)["']: ?\[\]|^\{["']\w+["']: ?\[\]\}$""")
NOTHING = word_set("null none false 0") | {""}
VERDICTS = word_set("ok success successful succeeded found exists match valid")
ERROR_FIELDS = word_set(
    "error errors err error_message errormessage exception iserror is_error fehler erreur 错误"
)
STATUSES = word_set("status state code result outcome")
HANDED_OVER = word_set("queued accepted")
"""What a service that sends messages says of one that it has taken."""
MESSAGES = word_set("text message msg content detail output")

TESTS_PASSED = re.compile(r"\b([1-9]\d{0,8}) (?:passed|passing)\b")
TESTS_FAILED = Pattern(
    r"\b[1-9]\d{0,8} (?:failed|failing|failures?|errors? in)\b"
    r"|\b(?:failures|errors|failed)[=:] ?[1-9]"
    r"|^(?:failed|fail|--- fail|not ok)\b|test result: failed|build fail|no tests ran",
    re.MULTILINE,
)
TEST_SUMMARY = Pattern(r"\b\d{1,9} (?:passed|failed)\b[^\n]{0,80} in [\d.]+m?s\b")
"""A test runner's last line, which shows that tests ran however they were started."""
PASSING = ("passed", "passing", "green", "success", "succeeded")
CHECKING = word_set("test tests pytest ci check checks build pipeline workflow suite job jobs")
"""Beside a word of passing, these show that it is tests which passed."""
