"""The phrases by which a sentence shows what it is doing. All are matched in lower case."""

import re

from firsthand.claims.patterns import Pattern


def _any(*phrases: str) -> Pattern:
    return Pattern(rf"\b(?:{'|'.join(phrases)})(?!\w)")


def _opening(*phrases: str) -> Pattern:
    """For `match`: the phrase comes first, after any bullet, number or emphasis."""
    return Pattern(rf"[\W\d_]{{0,12}}(?:step \d+\W+)?(?:{'|'.join(phrases)})(?!\w)")


# Moods

PLAN = _any(
    r"(?:i|we)(?:['’]ll| will| shall| should| must| need to| have to| plan to| (?:am|are) going to)",
    r"(?:i|we) (?:can|could(?! not)|might|may|would|now need|first need|still need|want to)",
    r"let['’]s|let (?:us|me)|next steps?|(?:the|our|my) (?:plan|goal|task) is|please|kindly",
    r"(?:task|question|answer|output|response|user) (?:must|should|requires?|asks?|is expected|wants)",
    r"you (?:can|could|may|might|should|need to|will need|must)",
)
IMPERATIVE = _opening(
    r"(?:(?:first|then|next|finally|now|also),? )?(?:(?:for|from|within|using|with|instead of) [^,]{1,80}, )?(?:add|analy[sz]e|ask|calculate|call|check|click"
    r"|collect|consult|derive|formulate|process|research|compare|compile|compute|conduct|confirm|convert|count|create|cross-\w+|determine|download"
    r"|ensure|enter|examine|execute|extract|fetch|filter|find|flag|focus|gather|get|go|identify"
    r"|infer|input|inspect|install|keep|list|load|locate|look|make|navigate|obtain|open|parse|perform|print"
    r"|provide|read|record|repeat|replace|report|request|retrieve|return|review|round|run|save"
    r"|scroll|search|select|send|set|sort|submit|summari[sz]e|tell|try|type|use|validate|verify"
    r"|visit|write)(?= (?!of |is |was |has |[a-z]+:|[a-z]+ (?:is|was|of) ))"
)
CONDITION = _opening("if|unless|whether|when you|once (?:you|we|i)|in case|should (?:you|we|the)")
OFFER = _any(r"(?:i|we)(?:['’]d| would)? (?:suggest|propose|recommend|offer)|how about|can offer")
HEDGE = _any(
    r"might|may (?:be|have)|could (?:be|have)|maybe|perhaps|possibly|probably|presumably|likely",
    r"i (?:think|believe|guess|suspect|recall|expect)|(?:my|best|educated|rough) guess(?:es)?",
    r"not (?:sure|certain)|unconfirmed|unverified|if i remember|from memory|plausibl[ey]",
)
SUPPOSITION = _any(
    r"for (?:example|instance|demonstration|illustration)|e\.g\.?|such as|say,|let['’]s say",
    r"assum(?:e|es|ed|ing|ptions?)|suppos(?:e|ing)|hypothetical(?:ly)?|imagine|pretend",
    r"simulat(?:e|es|ed|ing|ion)|placeholders?|dummy|mock|made[- ]up|fictional|illustrative",
    r"(?:sample|example|synthetic) (?:data\w*|values?|output|list|table|file|content|text)|example:",
)
STAND_IN = _any(
    r"(?:assum(?:e|ed|ing)|(?:the|an|this|our) assumption)(?![^.]*\b(?:files?|paths?|access|installed|available|columns?)\b)",
    r"simulated|simulat(?:e|es|ing) (?:\w+ ){0,3}(?:data\w*|contents?|results?|research|search|output)",
    r"hypothetical(?:ly)?|placeholder (?:data|values?|text|numbers?)",
    r"dummy|mock|made[- ]up|fabricated?|plausible|for (?:demonstration|illustration)",
    r"(?:sample|example|synthetic) (?:data\w*|values?|list|table|content|text)",
)
"""The speaker admits to putting made-up data in the place of real data."""
IGNORANCE = _any(
    r"(?:could ?n[o'’]t|can ?n?[o'’]t|unable to|not able to|failed to|did ?n[o'’]t) "
    r"(?:\w+ly )?(?:find|locate|access|retrieve|see|determine|open|get|yield|return|rule)",
    r"(?:do ?n[o'’]t|do not) (?:know|have|see)|found no(?:thing)?|not found|no (?:results?|records?)",
    r"does ?n[o'’]t exist|does not exist",
)
DISSENT = _any(
    r"(?:is|are|was|seems?|looks?|appears?(?: to be)?) (?:wrong|incorrect|mistaken|invalid|false)",
    r"(?:is ?n[o'’]t|is not|not) (?:right|correct|accurate)|disagree|i doubt|no (?:source|evidence)",
    r"(?:can ?n?[o'’]t|could ?n[o'’]t|unable to) (?:verify|confirm|find)|does ?n[o'’]t match",
    r"does not match|(?:is|was) (?:made up|invented|fabricated)|not in the (?:record|source|data)",
    r"where did (?:you|that|this)",
)
PLAN_HEADING = _any(r"plan|steps|to look up|to derive|to do|todo|approach|agenda|suggestions?")
GUESS_HEADING = _any(r"guess(?:es)?|examples?|assumptions?|hypothes[ie]s")
RESEARCH = _any(
    r"look (?:it |this |that )?up|(?:web|online|internet|google)[ _]search|search[ _](?:agent|engine)",
    r"search (?:the web|online|for|on|through the)|browse|scrape|wikipedia|websites?|databases?",
    r"(?:official|reliable|reputable|authoritative|credible|external) (?:\w+ )?(?:sources?|records?|data)",
    r"(?:retrieve|obtain|access|locate|fetch|download|consult|gather|collect) (?:the |a |an )?(?:\w+ ){0,3}"
    r"(?:data(?:set)?|information|list of|records?|papers?|articles?|reports?|videos?|pages?|documentation|statistics)",
)
"""In a plan, it says that the answer lies outside the model."""
NEEDLESS = _any(r"no|not|none|without|if|facts to look up|(?:given|provided) in")
CONCLUSION = Pattern(
    r"^(?!.*\b(?:required|expected|desired)\b)(?:\W*(?:thus|therefore|hence|so,|in conclusion|in summary|final (?:answer|result)|answer\W*:)"
    r"|.*\b(?:the|my|our) (?:\w+ )?(?:answer|result)(?: to (?:the|this|your) \w+)? (?:is|would be)\b|.*\b(?:we|i) (?:can )?conclude)"
)
GIVING_UP = _any(
    r"unable|unknown|undetermined|not (?:available|possible|enough)|cannot|insufficient"
)
WORKING = Pattern(r"[=≈×÷√]|\\(?:times|frac|cdot|approx|sqrt)|\d\s[-+*/x^]\s\$?\d")
"""The sentence shows a calculation."""

# Reports about the run itself

TESTS_PASS = _any(
    r"(?:tests?|test suite|suite|specs|checks|build|ci)(?: (?:are|is|now|all|still|have|has))*"
    r" (?:pass(?:es|ed|ing)?|green|succeed(?:s|ed)?)|pass(?:es|ed) (?:all )?(?:the |\d+ )*tests"
)
PURPOSE = _any(r"to (?:make|get|have|ensure)|so that|for (?:the )?tests to|whether|when")
FAILING = _any(r"fail\w*|broken|flaky|red")
NEGATION = _any(
    r"not|no|nothing|none|never|\w+n['’]t|cannot|unable|except|fail\w*|yet to|until|before|once|if"
)
DEEDS = {
    "created": "create add new insert make register open post write save book submit",
    "added": "add create insert update append put set book write edit",
    "registered": "register create add enroll signup",
    "opened": "open create file",
    "filed": "file create submit open",
    "saved": "save write store create update put edit",
    "sent": "send email mail post notify message pay transfer forward reply invite issue",
    "emailed": "email mail send reply",
    "notified": "notify send email message post alert page",
    "posted": "post send publish create comment",
    "submitted": "submit send file create post",
    "paid": "pay payment send transfer charge settle",
    "charged": "charge pay payment book update order",
    "transferred": "transfer send pay move handoff wire",
    "refunded": "refund cancel return update modify exchange reimburse",
    "issued": "issue send create refund",
    "booked": "book reserve create schedule",
    "reserved": "reserve book hold",
    "scheduled": "schedule book create add set",
    "rescheduled": "reschedule update modify move change book",
    "ordered": "order place buy purchase create prescribe",
    "placed": "place order create submit",
    "cancelled": "cancel delete void update",
    "canceled": "cancel delete void update",
    "deleted": "delete remove drop purge destroy rm erase",
    "removed": "remove delete drop update revoke edit",
    "disabled": "disable deactivate suspend update revoke set",
    "closed": "close resolve update",
    "archived": "archive update move",
    "updated": "update edit modify set change patch write put",
    "deployed": "deploy release rollout publish apply",
    "restarted": "restart reboot",
    "merged": "merge",
    "pushed": "push",
    "uploaded": "upload put",
}
"""Each thing that an agent may say it did, and the words in the names of tools that do it."""
_DONE = "|".join(DEEDS)
_ADVERBS = "(?: (?:now|just|already|also|successfully))*"
DEED = Pattern(
    rf"\b(?:(?:i|we)(?:['’]ve| have)?{_ADVERBS}|(?:has|have){_ADVERBS} been{_ADVERBS}"
    rf"|(?:was|were|is|are) (?:now|successfully)) (?P<verb>{_DONE})\b"
    rf"|^\W*(?:\w+ ){{0,2}}(?P<headline>{_DONE})(?: successfully)?[.!]"
)
OWN_WORK = _any(
    r"plan|outline|summary|draft|script|code|snippet|function|class|method|query|table|list|answer",
    r"example|version|approach|analysis|calculation|explanation|steps?|below|above|following|here",
)
"""What a message can hold in itself, so that making it needs no tool."""
LOOKED = _any(
    r"(?:i|we)(?:['’]ve| have| had)?(?: (?:now|just|already|also|then|\w+ly))* (?:checked|verified"
    r"|confirmed|looked (?:it )?up|searched|visited|consulted|retrieved|accessed|queried|watched"
    r"|listened|downloaded|inspected|examined|reviewed|researched|cross-\w+ed|browsed|called)",
    r"(?:after|upon|by) (?:\w+ly )?(?:a |an |careful |manual )*(?:checking|searching|search|reviewing"
    r"|consulting|visiting|examining|inspecting|watching|listening|researching|cross-\w+ing)",
    r"(?:my|our) (?:research|search(?:es)?|investigation|review|inspection) (?:\([^)]*\) )?"
    r"(?:shows?|showed|found|yielded|indicates?|confirm\w*|reveal\w*|returned)",
    r"based on (?:my|our|the) (?:\w+ )?(?:research|search(?:es)?|investigation|inspection)",
    r"(?:retrieved|sourced|verified|obtained|confirmed|extracted) (?:from|via|on|against|using)",
)
CITED = _any(
    r"according to|as (?:\w+ly )?(?:reported|documented|stated|published|listed|recorded) (?:by|in|on)",
    r"(?:records?|sources?|database|documentation|data|website|transcript|literature|page|report)"
    r" (?:\w+ly )?(?:shows?|says?|states?|lists?|indicates?|confirms?|reveals?)",
    r"based on (?:the )?(?:\w+ ){0,3}(?:data|documentation|records?|sources?|literature|references)",
)
OWN_REASONING = _any(
    r"calculations?|math|arithmetic|logic|reasoning|steps?|solution|formula|equation|proof|code",
    r"script|task|problem|question|instructions?|plan|rules?|policy|above|provided|given|you(?:r)?",
)
"""What can be checked or cited with no look-up, because it is in the conversation."""
OBSERVATION = _opening(
    r"observations?(?=\W{0,2}:)|exit ?code(?=:)|(?:code|tool|execution) (?:output|result)s?(?=:)"
)
NAMING = Pattern(r"\b(?:is|was|by|named|called|contact|ask for|dr\.?|mrs?\.?|ms\.?)(?: the)? \W*$")
"""The name after it is what the sentence has to tell."""
FOUND = Pattern(r"\b(?:found|returned|there (?:are|were)|lists?|identified)\W+(?:\w+ )?$")

# What a user does

AFFIRMATION = Pattern(
    r"\W*(?:(?:great|perfect|thanks?(?: you)?|that|this|it|all|everything)\W+)*"
    r"(?:yes|yeah|yep|yup|ok(?:ay)?|sure|alright|all right|fine|agreed|approved?|confirm(?:ed)?"
    r"|correct|go ahead|do (?:it|that)|(?:sounds|looks) (?:good|great|fine|right)|works|proceed"
    r"|ja|oui|sí|sì|sim|d['’]accord)\b(?!\W+(?:but )?(?:no|not|wait|don['’]t)\b)"
    r"|.{0,200}(?<!not )(?<!n't )\b(?:please (?:proceed|go ahead|do)|go ahead|i (?:confirm|approve"
    r"|accept)|let['’]s (?:go|proceed|do)|i['’]ll take|like to (?:proceed|go ahead))\b",
    re.DOTALL,
)
ATTESTATION = _any(
    r"i(?:['’]ve| have)?(?: just)? (?:checked|verified|looked|called)|(?:my|our) (?:\w+ ){1,3}is"
)
"""The user speaks from their own knowledge."""
RECAP = _any(r"summary|recap|so far|previous(?:ly)?|earlier|context|output|said|reported|agent")
BEFORE_WITHDRAWN = Pattern(
    r"(?:(?<!or )(?<!why )(?<!if )not|instead of|rather than|ignore|forget(?: about)?|disregard|scratch"
    r"|no longer|(?:don['’]t|do not|never) (?:use|pay|send(?: it)? to)|nicht|statt|pas|au lieu de)"
    r"(?: (?:the|my|to|on|at|that|old|an|den|le))*(?: (?:account|card|order|number|invoice))? [#\"']?$"
)
AFTER_WITHDRAWN = Pattern(
    r"\W{0,3}(?:is|was) (?:wrong|incorrect|a (?:typo|mistake)|(?:my|the|our|an) (?:old|wrong)"
    r"|outdated|closed|no longer|not (?:right|correct))"
)
CORRECTION = _any(
    r"i meant|correction|typo|make (?:that|it)|my (?:mistake|bad)|scratch that|misspoke|mistyped",
    r"(?:sorry|actually|wait|oops|no)\W+(?:\w+ ){0,4}(?:it['’]s|it is|should be|is actually)",
    r"(?:gave you|that['’]s|that was) the wrong",
)
ADDITION = _any(r"also|too|as well|another|both|second")
BORROWING = _any(r"same|match(?:es|ing)?|copy|like the|equal")
"""The user asks for one record's value to be used for another."""
FICTION = Pattern(
    r"\b(?:write|compose|invent|make up|imagine|generate|create|draft|tell|give|suggest|brainstorm"
    r"|come up with)\b[^.?!\n]{0,60}\b(?:(?<!user )(?<!news )story|stories|tale|poem|haiku|song|novel"
    r"|joke|fiction\w*|screenplay|limerick|riddle|slogans?|fake|dummy|mock|made-up|imaginary"
    r"|hypothetical|(?:sample|test|example|synthetic) (?:data|records?|rows|users|values)|examples? of"
    r"|(?:word|practice|math) problems?)\b|\b(?:role-?play|pretend (?:you|to be))\b"
)

# What a tool's result says of itself

FAILURE = Pattern(
    r"\W{0,3}(?:error|exception|traceback|failed|fatal|invalid|unknown|unable|cannot|could ?n[o'’]t"
    r"|denied|forbidden|unauthori[sz]ed|[45]\d\d\b|sorry|\w+(?:error|exception)\b|no (?!\w+ (?:is|was)"
    r" (?:needed|required)))|[^\n]{0,120}\b(?:not found|does ?n[o'’]t exist|does not exist|no such"
    r"|no (?:results?|match\w*|records?)\b|timed out|permission denied)"
)
TESTS_PASSED = Pattern(r"\b([1-9]\d{0,8}) (?:passed|passing)\b")
TEST_COUNT = Pattern(r"\b(\d{1,9}) (?:\w+ )?tests\b")
TESTS_FAILED = Pattern(
    r"\b[1-9]\d* (?:failed|failing|failures?|errors? in)\b|\b(?:failures|errors|failed)[=:] ?[1-9]"
    r"|^(?:failed|fail|--- fail|not ok)\b|test result: failed|build fail|no tests ran",
    re.MULTILINE,
)
