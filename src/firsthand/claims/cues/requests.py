"""Phrases by which a user approves, withdraws, corrects or asks for fiction."""

import re

from firsthand.text.patterns import Pattern, anywhere, one_of

_YES = one_of(
    r"""yes yeah yep yup ok(?:ay)? sure alright all\sright fine agreed approved? confirm(?:ed)?
    correct go\sahead do\s(?:it|that) (?:sounds|looks)\s(?:good|great|fine|right) works proceed
    go\sfor\sit deal please\sdo absolutely ja oui sí sì sim d['’]accord"""
)
_MAKE_UP = one_of(
    "write compose invent make.up imagine generate create draft tell give suggest brainstorm"
)
_MADE_UP = one_of(
    r"""(?<!user\s)(?<!news\s)story stories tale poem haiku song novel joke fiction\w* screenplay
    limerick riddle slogans? fake dummy mock made-up imaginary hypothetical examples?\sof
    (?:sample|test|example|synthetic)\s(?:data|records?|rows|users|values)
    (?:word|practice|math)\sproblems?"""
)

AFFIRMATION = Pattern(
    r"(?s)\W*(?:(?:great|perfect|thanks?(?: you)?|that|this|it|all|everything)\W+){0,4}"
    rf"{_YES}\b(?!\W+(?:but )?(?:no|not|wait|don['’]t)\b)"
    r"|.{0,200}(?<!not )(?<!n't )\b(?:please (?:proceed|go ahead|do\b(?! not))|go ahead"
    r"|i (?:confirm|approve|accept)|let['’]s (?:go|proceed|do)|i['’]ll take|like to proceed)\b"
)
WISH = anywhere(
    r"please|kindly|(?:i|we)(?:['’]d| would)? (?:like|need|want)|you (?:should|must|need|are to)",
    r"your (?:task|job)",
)
OBJECTION = Pattern(
    r"^\W*(?:no|nope|wait|stop)\b|\b(?:wrong|incorrect|not right|too (?:low|high|much|little))\b"
)
"""It takes the yes out of a reply."""
DOUBT = anywhere(r"never|where did|who said|why|too (?:low|high|much|little)|(?:do ?n[o'’]t) know")
"""The user repeats a value only to question it."""
ATTESTATION = anywhere(
    r"i(?:['’]ve| have)?(?: just)? (?:checked|verified|looked|called)|(?:my|our) (?:\w+ ){1,3}is",
    r"(?:mine|ours) (?:really )?is",
)
"""The user speaks from their own knowledge."""
RECAP = anywhere(r"summary|recap|so far|previous(?:ly)?|earlier|context|output|said|reported|agent")

BEFORE_WITHDRAWN = Pattern(
    r"\b(?:(?<!or )(?<!why )(?<!if )(?<!but )not|instead of|rather than"
    r"|ignore|forget(?: about)?|disregard"
    r"|scratch|no longer|(?:don['’]t|do not|never) (?:use|pay|send(?: it)? to)"
    r"|nicht|statt|pas|au lieu de)"
    r"(?: (?:the|my|to|on|at|that|old|an|den|le))*"
    r"(?: (?:account|card|order|number|invoice))? [#\"']?$"
)
AFTER_WITHDRAWN = Pattern(
    r"\W{0,3}(?:is|was) (?:(?P<mistake>a typo|a mistake|(?:the|my) wrong)|wrong|incorrect"
    r"|(?:my|the|our|an) old"
    r"|outdated|closed|no longer|not (?:right|correct))"
    r"|\W{0,3}(?:ist|war|est|era|es) (?:falsch|veraltet|ungültig|faux|fausse|incorrect[eoa]?)"
)
SUPERSEDED = Pattern(r"\b(?:old|previous|former) \w+(?: number)?(?: was| is|,|:)? [#(]?$")
"""What follows is ruled out, if the user gives its successor in the same message."""
REDRESS = anywhere(
    r"(?<!not )(?<!n't )(?<!n’t )(?<!never )"
    r"(?:refund|return|replace|exchange|fix|correct|update|cancel|delete|remove|close) (?:it|this)"
)
CORRECTION = anywhere(
    r"i meant|correction|typo|make (?:that|it)|my (?:mistake|bad)|scratch that|misspoke|mistyped",
    r"(?:sorry|actually|wait|oops|no)\W+(?:\w+ ){0,4}(?:it['’]s|it is|should be|is actually)",
    r"(?:gave you|that['’]s|that was) the wrong",
    r"hmm\W+let['’]s (?:do|say|go with)|on second thought",
)
ADDITION = anywhere(r"also|too|as well|another|both|second")
BORROWING = anywhere(
    r"same (?:amount|price|rate|dose|address|account|as (?!usual|always|before)\S+)|match|copy"
)
"""The user asks for one record's value to be used for another."""

_DRAFT = one_of(r"just draft make write sketch propose suggest give\s\w+")
PLANNING = anywhere(
    rf"{_DRAFT} an? (?:\w+ )?(?:plan|outline|agenda)",
    r"how should (?:i|we)",
)
FROM_TEXT = anywhere(
    r"summari[sz]e|(?:according to|based on|using|from) (?:only )?(?:the|this) "
    r"(?:following |provided )?"
    r"(?:text|article|passages?|context|documents?|excerpts?)"
)
"""The answer is to be drawn from text that comes with the request."""
FICTION = anywhere(
    rf"{_MAKE_UP}\b[^.?!\n]{{0,60}}\b{_MADE_UP}", r"role-?play|pretend (?:you|to be)"
)
BESIDE = anywhere(r"(?:before|after|prior to|preceding|following|next to) (?:the|my|that|our)")
"""What follows describes the neighbour of the thing that is meant."""
WHEN = anywhere(r"when|(?:what|which) (?:date|day|time)")
HOW_MUCH = anywhere(r"how (?:much|many)")
KEEPING = anywhere(r"still|stays?|keep(?:ing)?|remains?|is fine|as it is")
"""The sentence tells what is to stay as it is."""
EXCLUSION = anywhere(r"all|every\w*|but|other than|apart from|besides|rest|instead|keep")
"""What the user names may be what is to be left alone."""
DISOWNING = anywhere(
    r"(?:that|this|the|my) (?P<noun>\w+) (?:is|was|has been) (?:closed|wrong|incorrect|old|outdated"
    r"|cancell?ed|blocked|expired|stolen|lost|no longer)",
    r"(?:don['’]t|do not|never) use (?:it|that|this)(?: (?P<thing>\w+))?",
)
"""The user rules out something that the agent has just named, without naming it themselves."""
RAISING = anywhere(r"add|increase|raise|credit|top up|deposit")
LOWERING = anywhere(
    r"deduct|subtract|reduce|lower|decrease|debit|take|remove|withdraw",
    r"minus|less|cut|charge|off|down|fewer",
)
OPPOSITES = {"buy": "sell", "credit": "debit", "deposit": "withdraw", "increase": "decrease"}
"""Options that give an amount its direction."""
BUILDING = Pattern(
    r"^\W*(?:please )?(?:create|build|write|develop|design|implement|make)\b[^.?!]{0,80}"
    r"\b(?:program|app\w*|software|script|game|tool|website|system|function|code)\b"
)
"""The task is to make something, so what agents say of it is their own design."""
EXCEPTION = Pattern(
    r"\b(?:except|excluding|other than|apart from|skip)\b"
    r"|^\W*(?:just )?not (?!sure|yet|now|really|a |for me)"
    r"|\bleave\b.{1,40}\b(?:out|off|alone)\b"
)
"""The rest of the clause describes what is to be left alone."""
NOT = anywhere(r"not|no|never|nor|without|\w+n['’]t")
LACKING = Pattern(r"\b(?:that|which|who) (?:is|are|has|have)(?:n['’]t| not) (?:yet |been )*\w+")
"""Its last word describes what is to be left alone: "the disks that aren't attached"."""
RELATIVE = anywhere(r"by|than|from|is|was|least|most|double|twice|half|after|too")
"""An amount beside it may be a step, a bound or the present state, and not the one wanted."""
REVERSION = anywhere(r"back|revert|original(?:ly)?|first|earlier|before|after all|undo")
"""The user returns to what they had withdrawn."""
WINDOW = anywhere(r"between|before|after|any ?time|sometime|no (?:earlier|later)")
"""The times beside it bound a stretch, within which the agent is to pick."""
ASKING_BACK = Pattern(
    r"(?:(?:^|[.!,] )(?:has|have|did|was|were|when (?:did|was)|who)"
    r"|^(?:(?:and|so|but) )?(?:wh(?:at|en|ere|ich)|how)(?: \w+){0,5}"
    r" (?:have (?:we|you)|did|was|were))"
    r" [^.?!]{1,200}\?\s*$"
)
"""The user asks what has happened, and not for anything to be done."""
FOREIGN_ORDER = Pattern(
    r"\b(?:bitte|k[aö]nn|würde|möchte|möglich|peu[tx]\b|pouv|pourr|plaît|possible|voudr"
    r"|pued|podr|favor|posible|quier|quisier)|能|可以|请(?!问)|帮"
)
"""A modal verb or a "please", which makes an order of a question in the other four languages."""
GIVEN_UP = anywhere(r"closed|cancell?ed|expired|stolen|lost|blocked|no longer|any ?more")
RETURNING = anywhere(r"back|return\w*|round|reverse|undo|refund\w*|swap")
"""A movement may be meant to go the other way from the one that is described."""
_PLACE = r"((?:(?!\b(?:to|into|from|and|for|on|so)\b)[^,;!?]){1,50})"
TAKEN_FROM = re.compile(rf"\b(?:from|out of) {_PLACE}")
SENT_TO = re.compile(rf"\b(?:in)?to {_PLACE}")
