"""Phrases that mark a plan, a guess, a doubt or a conclusion."""

from firsthand.text.patterns import Pattern, anywhere, one_of, opening, word_set

_COMMANDS = one_of(
    """add analy[sz]e ask calculate call check click collect compare compile compute conduct
    confirm consult convert count create cross-\\w+ derive determine download ensure enter
    examine execute extract fetch filter find flag focus formulate gather get go identify infer
    input inspect install keep list load locate look make monitor move navigate obtain open
    parse perform print process provide read record repeat replace report request research
    retrieve return review round run save scroll search select send set sort submit summari[sz]e
    tell take try type use validate verify visit wait watch write"""
)
_FETCHING = one_of("retrieve obtain access locate fetch download consult gather collect")
_MATERIAL = one_of(
    "data(?:set)? information list records? papers? articles? reports? videos? pages? statistics"
)
_STOCK = one_of(r"data\w* values? list table content text")
_FAILED_TO = r"(?:could ?n[o'’]t|can ?n?[o'’]t|unable to|not able to|failed to|did ?n[o'’]t)"

PLAN = anywhere(
    r"(?:i|we)(?:['’]ll| will| shall| should| must| (?:need|have|plan) to| (?:am|are) going to)",
    r"(?:i|we) (?:can|could(?! not)|might|may|would|(?:now |first |still )?need|want to)",
    r"let['’]s|let (?:us|me)|next steps?|(?:the|our|my) (?:plan|goal|task) is|please|kindly",
    r"(?:task|question|answer|output|response|user) (?:must|should|requires?|asks?|is expected)",
    r"you (?:can|could|may|might|should|need to|will need|must)",
    r"(?:i|we)(?:['’]d)? (?:suggest|propose|recommend|offer)|how about",
)
IMPERATIVE = opening(
    r"(?:(?:first|then|next|finally|now|also),? )?"
    r"(?:(?:for|from|within|using|with|instead of) [^,]{1,80}, )?"
    rf"{_COMMANDS}(?= (?!of |is |was |has |[a-z]+:|[a-z]+ (?:is|was|of) ))",
    r"if|unless|whether|when you|once (?:you|we|i)|in case|should (?:you|we|the)",
)
"""A command, or a condition."""
PLAN_HEADING = anywhere(
    r"plan|steps|to look up|to derive|to do|todo|approach|agenda|suggest(?:ions?)?|phase \d",
    r"propos(?:e|al)|recommend(?:ations?)?|(?:can|could) offer",
)
RESEARCH = anywhere(
    r"look (?:it |this |that )?up|(?<![a-z] )(?:research|consult)(?= )",
    r"(?:web|online|internet|google)[ _]search|search[ _](?:engine|tool|agent)",
    r"search (?:the web|online|for|on|through the)|browse|scrape|wikipedia|websites?|databases?",
    r"(?:official|reliable|reputable|authoritative|credible) (?:\w+ )?(?:sources?|records?|data)",
    rf"{_FETCHING} (?:the |a |an )?(?:\w+ ){{0,3}}{_MATERIAL}",
)
"""In a plan, it says that the answer lies outside the model."""
OPENING = anywhere(
    r"(?:i|we)(?:['’]ll| will| (?:am|are) going to)(?: \w+ly| now)? (?:open|visit|browse|watch)"
    r"(?: [\w'’-]+){0,3} (?:link|url|page|site|website|video)"
)
"""A promise that only a tool can keep."""
NEEDLESS = anywhere(r"no|not|none|without|if|(?:given|provided) in")

HEDGE = anywhere(
    r"might|may (?:be|have)|could (?:be|have)|maybe|perhaps|possibly|probably|presumably|likely",
    r"i (?:think|believe|guess|suspect|recall|expect)|(?:my|best|educated|rough) guess(?:es)?",
    r"not (?:sure|certain)|speculat\w+|unconfirmed|unverified|if i remember|from memory",
    r"plausibl[ey]|suspects?",
)
SUPPOSITION = anywhere(
    r"for (?:example|instance|demonstration|illustration)|e\.g\.?|such as|say,|let['’]s say",
    r"assum(?:e|es|ed|ing|ptions?)|suppos(?:e|ing)|hypothetical(?:ly)?|imagine|pretend",
    r"simulat(?:e|es|ed|ing|ion)|placeholders?|dummy|mock|made[- ]up|fictional|illustrative",
    rf"(?:sample|example|synthetic) (?:{_STOCK}|output|file)|example:",
)
STAND_IN = anywhere(
    r"(?:assum(?:e|ed|ing)|(?:the|an|this|our) assumption)"
    r"(?![^.]{0,200}\b(?:files?|paths?|access|installed|available|columns?)\b)",
    r"simulated|simulat(?:e|es|ing) (?:\w+ ){0,3}(?:data\w*|contents?|results?|research|output)",
    r"hypothetical(?:ly)?|dummy|mock|made[- ]up|fabricated?|plausible",
    rf"for (?:demonstration|illustration)|(?:sample|example|synthetic|placeholder) {_STOCK}",
)
"""The speaker admits to putting made-up data in the place of real data."""
GUESS_HEADING = anywhere(r"guess(?:es)?|examples?|assumptions?|hypothes[ie]s")

IGNORANCE = anywhere(
    rf"{_FAILED_TO} (?:\w+ly )?(?:find|locate|access|retrieve|see|determine|open|get|yield|return)",
    r"(?:do ?n[o'’]t|do not) (?:know|have|see)|found no(?:thing)?|not found",
    r"no (?:results?|records?)|does ?n[o'’]t exist|does not exist",
    r"no (?:\w+ ){1,4}(?:was|were|could be) found",
)
DISSENT = anywhere(
    r"(?:is|are|was|seems?|looks?|appears?(?: to be)?) (?:wrong|incorrect|mistaken|invalid|false)",
    r"(?:is ?n[o'’]t|not) (?:right|correct|accurate)|disagree|i doubt|no (?:source|evidence)",
    rf"{_FAILED_TO} (?:verify|confirm|find)|does ?n[o'’]t match|where did (?:you|that|this)",
    r"(?:is|was) (?:made up|invented|fabricated)|not in the (?:record|source|data)",
)
NEGATION = anywhere(
    r"not|no|nothing|none|never|neither|\w+n['’]t|cannot|unable|except|fail\w*|yet to",
    r"nicht|kein\w*|pas|aucun\w*|ningún|ninguna",
)

CONTRAST = anywhere(r"but|though|although|however")
PERSONAL = anywhere(r"you|your|our|we")
"""What is said of the parties themselves is no public knowledge."""
PREMISE = opening(r"since|because|given|as|now that")
PRONOUN = opening(r"it|he|she|they|that|this")
REFERRING = anywhere(r"it|its|they|them|their|he|him|his|she|her|those|these|that one|the other")
"""The sentence leans on what was said before."""
EXAMPLE = Pattern(r"(?:e\.g\.?|for example|example:|such as|looks? like(?: this)?|like:)\W{0,4}$")
"""What follows it only shows a format."""
COURTESY = anywhere(r"thanks?|sorry|apologi\w+|welcome|glad|happy to|enjoy|feel free|agreed?")
OPINIONS = word_set("necessary needed required useful helpful possible relevant available better")
"""To guess that something is so is no guess about the world."""
DENIAL = anywhere(r"does ?n[o'’]t exist|does not exist")
PAST = anywhere(
    r"was|were|had|previous(?:ly)?|original(?:ly)?", r"earlier|before|old|used to|changed|moved"
)

CONCLUSION = Pattern(
    r"(?:\W*(?:thus|therefore|hence|so,|in (?:conclusion|summary)|final (?:answer|result))"
    r"|\W*answer\W*:|(?=.*(?:answer |result |conclude))"
    r"(?:.*\b(?:the|my|our) (?:final |correct )?(?:answer|result)(?: to \w+ \w+)? (?:is|would be)\b"
    r"|.*\b(?:we|i) (?:can )?conclude))"
    r"(?!.*\b(?:required|expected|desired)\b)"
)
GIVING_UP = anywhere(r"unable|unknown|undetermined|not (?:available|possible)|cannot|insufficient")
WORKING = Pattern(r"[=≈×÷√]|\\(?:times|frac|cdot|approx|sqrt)|\d\s[-+*/x^]\s\$?\d")
"""The sentence shows a calculation."""
NAMING = Pattern(r"\b(?:is|was|by|named|called|contact|ask for|dr\.?|mrs?\.?|ms\.?)(?: the)? \W*$")
"""The name after it is what the sentence has to tell."""
WORKED_OUT = anywhere(
    r"total\w*|differen\w+|average|mean|sum|remain\w+|sav(?:e|ing)s?|growth|\w+crease[ds]?"
)
"""The sentence gives the result of a calculation that it does not show."""
CITATION_MARK = Pattern(r"\[\^?\d{1,3}\]")
MAKING = anywhere(r"upload|save|write|export|create|name|call it|copy|put")
"""What the sentence names after it is yet to be made."""
CODE_BLOCK = Pattern(r"```(?!(?:text|txt|json|csv|markdown|md|sh|bash|shell)?\s)")
YES_OR_NO = Pattern(r"(?:yes|no)\b(?! \w)")
ABOUT_SPEAKER = Pattern(r"\W*(?:i|we|thanks?|sorry)\b|[\w ]{1,20}, (?:find|please|check|look)\b|\{")
"""The sentence is about the speaker, or an order to a peer, and so answers no question."""
DIFFERENCE = Pattern(
    r"\b(?:additional|extra|differen\w+|remaining|sav(?:e|ing)s?|leaving)\b[^\d;]*$"
)
"""The amount after it is worked out, so a record that happens to hold it says nothing."""
OFFERING = anywhere(
    r"confirm\w*|proceed|go ahead|(?:shall|should|may|can) i|would you like|want me|ok(?:ay)? to"
)
"""The agent asks for leave to act."""
GENERALITY = anywhere(
    r"usual(?:ly)?|often|typical(?:ly)?|common(?:ly)?|normal(?:ly)?|generally|tends?|helps to",
    r"rule of thumb|good idea|best practice|recommend\w*",
)
"""The sentence tells how things mostly are, and nothing of the case in hand."""
