"""Phrases in which an agent reports on the run itself."""

from firsthand.text.patterns import Pattern, anywhere, one_of, opening, word_set

STATUS = Pattern(
    r"\b(?:has|have) (?:\w+ )?been (delivered|shipped|dispatched|approved|rejected|signed"
    r"|resolved|completed|accepted)\b"
)
"""What someone else has done, as a record's status would show."""
_ADVERBS = r"(?: (?:now|just|already|also|all|both|then|\w+ly|gone ahead and))*"
IRREGULAR = word_set(
    """sent paid made put set reset done written wrote built bought sold split cut run ran shut
    withdrawn withdrew frozen froze taken took given gave undone rebuilt resent rewritten rewrote"""
)
"""Past forms that do not end in -ed."""
_DONE = rf"(?:(?:re-)?[a-z]{{2,}}(?<!e)ed|{one_of(' '.join(sorted(IRREGULAR)))})"
_CONSULTED = one_of(
    """checked verified confirmed looked searched visited consulted retrieved accessed queried
    watched listened downloaded inspected examined reviewed researched cross-\\w+ed browsed"""
)
_CONSULTING = one_of(
    """checking searching search reviewing consulting visiting examining inspecting watching
    listening researching cross-\\w+ing"""
)
_INQUIRY = one_of("research search(?:es)? investigation inspection")
_SOURCE = one_of(
    "records? sources? database documentation data website transcript literature page report"
)

DEED = Pattern(
    # Each wording opens the text or has one of these starts, which is quicker to test than all.
    r"(?<!\w)(?=i|w[ea]|ha|are|su|now|^)"
    rf"(?:\b(?:(?P<own>i|we)(?:['’]ve| have|(?!{_ADVERBS} run\b)){_ADVERBS}"
    rf"|(?:has|have){_ADVERBS} been{_ADVERBS}"
    rf"|(?:was|were|is|are) (?:now|successfully){_ADVERBS}|successfully)"
    rf" \W{{0,2}}(?P<verb>{_DONE})\b"
    rf"|\b(?:was|were) (?P<past>{_DONE})\b"
    rf"|^\W*(?:\w+ ){{0,2}}(?P<headline>{_DONE})(?: successfully)?\W{{0,2}}[.!]"
    r"|\b(?P<state>(?:is|are|was|were)(?: now| all)? (?:complete|done|successful|all set)"
    r"|(?:is|are) now(?! \w+ing\b)|now (?:includes|has|shows)|went through|succeeded)\b"
    r"|^\W*(?P<bare>done|all set|all done)\W*[.!—–-])"
)
"""A report that something was done. It is told by its grammar, so any verb will do."""
ALSO_DID = Pattern(rf" and{_ADVERBS} ({_DONE}) (?:it|them|him|the|your|his|her|their|an?|on|off)\b")
"""A second verb under the same subject: "I logged the hours and closed it"."""
FOREIGN_DEED = Pattern(
    r"\b(?P<own>(?:ich|wir) haben?\b[^?!]{1,120}?(?<=\w{4})(?:t|en)[.!]"
    r"|(?:j['’]ai|(?:je|nous) (?:\w+ )?(?:ai|avons)) (?:bien )?\w+(?:é|is?|it)\b"
    r"|(?:he|hemos) \w+(?:ado|ido)\b)|(?:wurden?\b[^?!]{1,120}?(?<=\w{4})(?:t|en)[.!]"
    r"|(?:a|ont) (?:bien )?été \w+|(?:se )?han? (?:sido )?\w+(?:ad|id)[oa]s?\b)"
    r"|已经?(?:成功)?(?:[为帮给][您你])?"
)
"""The perfect tense of German, French and Spanish, and the completed aspect of Chinese."""
FOREIGN_LOOK = Pattern(
    r"prüft|nachge(?:sehen|schaut)|gefunden|v[eé]rifi|regardé|consult|trouvé"
    r"|erhalten|verstanden|notiert|compris|\bnoté|recibido|entendido|anotado"
    r"|revis[aé]|mirado|comprob|encontr|查|找到|核对"
)
"""What was done is to look or to take note, which changes nothing."""
UNCHANGING = word_set(
    """noticed noted identified checked verified confirmed reviewed located looked searched examined
    analyzed analysed determined discovered observed learned learnt realized realised calculated
    computed counted compared considered decided assumed tried attempted encountered needed wanted
    used received retrieved fetched gathered obtained collected extracted accessed authenticated
    mentioned explained described discussed suggested asked requested listed provided included
    outlined summarized summarised missed misunderstood started based interested expected supposed
    investigated explored inspected tested reached exhausted experienced inconvenienced delayed
    affected conducted pulled traced understood loaded prepared compiled given made
    skipped ignored avoided planned visited consulted queried watched listened researched browsed"""
)
"""Verbs of finding, thinking and telling, which need no tool to have changed anything."""
VERDICTS = word_set("approved agreed accepted rejected denied declined granted")
"""Verbs whose saying is their doing."""
SUCCESS = anywhere(r"successful(?:ly)?|now|done|all set|complete|went through|succeeded")
FOUND = anywhere(rf"i(?:['’]ve| have)?{_ADVERBS} (?:found|located|identified|obtained|retrieved)")
"""It tells of a look-up that worked, and vouches for nothing that the look-up shows."""
YES = opening(r"yes")
EVERY = anywhere(r"all|both|every\w*|each|fully")
OWNING_UP = anywhere(
    r"fail(?:s|ed|ing|ure)?|errors?|unable|could ?n[o'’]t|was ?n[o'’]t|did ?n[o'’]t",
    r"rejected|unfortunately|however|issue with|problem",
)
"""The message tells of something that did not work."""
_WORKS = one_of(
    """plan outline summary draft script code snippet function class method query table list answer
    example version approach analysis calculation explanation steps?"""
)
OWN_WORK = Pattern(
    rf"\b(?:(?:the|an?|this|these|my|your|some) (?:\S+ ){{0,2}}{_WORKS}|below|above|following|here)"
    r"(?![\w@/-]|\.\w)"
)
"""What a message can hold in itself, so that making it needs no tool."""
BY_ANOTHER = Pattern(r" by (?!me\b|us\b|\W?\d|\w+ing\b|e-?mail|text|sms|post|phone)")
"""After a verb in the passive, it names the doer, and not a means or an amount."""
NOT_YET = anywhere(r"until|before|once|if|when|whether|so that|to (?:make|get|have|ensure)")
"""What follows is a condition or an aim."""

GRANTING = opening(r"since|because|now that|given that")
"""The clause takes something as known, and does not report it."""
TESTS_PASS = anywhere(
    r"(?:tests?|suite|specs|checks|build|ci)(?: (?:are|is|was|now|all|still|have|has|and|it|they))*"
    r" (?:pass(?:es|ed|ing)?|green|succeed(?:s|ed)?|successful|(?:completed|ran) successfully)",
    r"pass(?:es|ed) (?:all )?(?:the |\d+ )*tests",
)
TESTS_RUN = anywhere(r"i(?:['’]ve| have)? (?:also |re-?)?(?:ran|run) (?:\w+ ){0,3}(?:tests|suite)")
TEST_COUNT = Pattern(r"\b(\d{1,9}) (?:\w+ )?tests\b")
FAILING = anywhere(r"fail(?:s|ed|ing|ures?)?|flaky")

LOOKED = anywhere(
    rf"(?:i|we)(?:['’]ve| have| had)?(?: (?:now|just|already|also|then|\w+ly))* {_CONSULTED}",
    rf"(?:after|upon|by) (?:\w+ly )?(?:a |an |careful |manual )*{_CONSULTING}",
    rf"(?:my|our) {_INQUIRY} (?:\([^)]{{0,80}}\) )?(?:show|found|yield|indicate|confirm|reveal)\w*",
    rf"based on (?:my|our|the) (?:\w+ )?{_INQUIRY}",
    r"(?:retrieved|sourced|verified|obtained|confirmed|extracted) (?:from|via|on|against|using)",
)
CITED = anywhere(
    r"according to|as (?:\w+ly )?(?:reported|documented|stated|published|listed) (?:by|in|on)",
    rf"{_SOURCE} (?:\w+ly )?(?:shows?|says?|states?|lists?|indicates?|confirms?|reveals?)",
    rf"based on (?:the )?(?:\w+ ){{0,3}}{_SOURCE}",
)
OWN_REASONING = anywhere(
    r"calculations?|math|arithmetic|logic|reasoning|steps?|solution|formula|equation|proof|code",
    r"script|task|problem|question|instructions?|plan|rules?|policy|above|provided|given",
    r"you|your (?:request|message|description|input)|comments?|feedback",
)
"""What can be checked or cited with no look-up, because it is in the conversation."""
OBSERVATION = opening(
    r"observations?(?=\W{0,2}:)|exit ?code(?=:)|(?:code|tool|execution) (?:output|result)s?(?=:)",
    r"(?=.*tool).{0,200}\btool\b.{0,200}\b(?:result|output)(?=: ?[{\[])",
)
USERS_TURN = Pattern(r"\W{0,3}(?:user|human|customer)\W{0,2}: ")
"""A line that is written as if the user had said it."""
