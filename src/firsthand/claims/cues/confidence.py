"""The words from which agents build talk of how sure they are, and why. All are in lower case.

These are classes of words. `provenance.stated` reads how they are put together.
"""

from firsthand.text.patterns import Pattern, anywhere, one_of, opening, word_set

_ONES = "one two three four five six seven eight nine"
_TENS = one_of("ten twenty thirty forty fifty sixty seventy eighty ninety")
_COUNT = (
    rf"(?:\d{{1,3}}(?:\.\d+)?|(?:one )?hundred|{_TENS}(?:[ -]{one_of(_ONES)})?|{one_of(_ONES)})"
)

SHARE = Pattern(
    rf"(?<![\w.$€£/])(?:(?P<percent>{_COUNT})\s?(?:%|per ?cent\b)"
    r"|(?P<even>(?:fifty|50)[-/](?:fifty|50))\b"
    rf"|(?P<part>{_COUNT})(?: ?/ ?|[ -](?:out of|in)[ -])(?P<whole>{_COUNT})\b"
    r"|(?P<fraction>0?\.\d+|1\.0+)(?![\d%]))"
)
"""A part of a whole, however it is written: 85%, 0.85, 7/10, "three in four"."""

FEELING_SURE = word_set("sure certain confident positive convinced")
SURENESS = word_set("confidence conf certainty sureness conviction credence")
ODDS = word_set("chance chances odds probability likelihood likely probable")
"""Unlike the two above, these are as often said of the world as of a belief."""
BELIEF_STEMS = word_set("""
    sure certain confiden conf: positive convi credence chance odds probab likel doubt fifty 50/ 50-
""")
"""No sentence voices confidence without one of these, which are quick to search for."""
SPEAKER = word_set("i im me my we our")
OTHERS = word_set("you your they their who")
WHOLLY = word_set("""
    absolute absolutely complete completely total totally full fully entirely utterly perfectly dead
""")
DEGREES = word_set("high low medium moderate great strong reasonable")
ABOUT_A_BELIEF = word_set("""
    around almost over under above below least most more less better maybe perhaps quite pretty
    overall say says said call put give assign rate place make sits stands feel would can level
    score rating estimate estimated subjective answer claim figure number value amount result right
    correct accurate true holds good but though still
""")
"""Words that may stand beside a figure of confidence without giving it another subject.

So may any adverb in -ly.
"""
NO_DOUBT = anywhere(
    r"(?:without|beyond|(?:have|there is|there['’]s) (?:no|(?P<little>little))) (?:\w+ ){0,4}doubt",
    r"undoubtedly",
)

RESTS_ON = anywhere(
    r"(?:bas(?:ed|ing)|rel(?:y|ies|ied|ying)|rest(?:s|ing)|drawing) (?:\w+ly |only )?(?:up)?on",
    r"(?:i|we)(?:['’]m| am| are)? bas(?:e|ed|ing) (?:\w+ ){1,2}on",
    r"(?:going|judging|working) (?:by|on|off|from)(?: of)?|according to",
    r"(?:extrapolat|inferr|estimat|deriv)(?:ed|ing) from|(?:informed|supported|backed) by",
    r"on the (?:basis|strength|evidence) of|(?:basis|rationale|evidence|source)\W{0,2}:",
    r"(?:my|our) (?:basis|rationale|evidence|source)(?: for(?: \S+){1,4}?)? (?:is|was)",
)
"""It leads in what a claim rests on, whatever that is."""
_LEARNT = one_of("""
    saw seen read took taken got found noticed learnt learned pulled worked calculated computed
    estimated reached arrived
""")
FOUND_IN = Pattern(
    r"(?:^\W*(?:and |as )?(?:per|from|given|using|(?:\w+ing|\w+ed|taken|seen) (?:at|in|from|to))"
    r"|\b(?:as per|(?:in line|consistent) with|in (?:light|view) of)"
    rf"|\b(?:i|we)(?:['’]ve| have| had)? {_LEARNT} (?:\S+ ){{0,3}}?(?:in|from|on|off|using)"
    r"|\b(?:comes?|came) from) "
)
"""It leads in a basis only if a record or a comparison follows: not in "from Monday"."""
BECAUSE = opening(r"(?:of (?:it|this|that) )?(?:from|given|(?P<reason>because|since))")
"""After a statement of confidence, it leads in the basis."""
IMPLIES = anywhere(r"indicate[sd]?|suggests?|impl(?:y|ies|ied)|points? to(?:wards?)?")
"""Whatever does this is evidence."""
REPORTS = anywhere(r"show(?:s|ed)?|sa(?:ys|id)|list(?:s|ed)|state[sd]|puts?|had|gave|quoted")
"""What does this is evidence if it is a record."""
RECORD = anywhere(
    r"(?:ledger|report|statement|invoice|contract|agreement|lease|filing|record|log|note|budget"
    r"|schedule|email|memo|document|file|sheet|spreadsheet|survey|audit|receipt|bill|quote|chart"
    r"|dashboard|manual|catalog|catalogue|forecast|measurement|reading|figure|result)s?",
    r"accounts|books|minutes|data|docs|documentation|paperwork|history|stud(?:y|ies)",
)
EARLIER = anywhere(r"last|previous|prior|earlier|past|old|older|historical")
"""What belongs to an earlier time is a record of it: "last year's numbers"."""

GUESSWORK = anywhere(
    r"guess\w*|hunch|gut(?: feel\w*| instinct)?|speculat\w+|intuition|instinct|conjectur\w+",
    r"(?:shot|stab) in the dark|top of my head|spitball\w*|finger in the air",
    r"(?:nothing|no (?:\w+ ){1,2}?)\s?(?:to (?:back|support)|behind) (?:this|that|it)",
)
CREDENTIALS = anywhere(
    r"(?:(?:in|from) )?(?:my|our) (?:\w+ ){0,3}(?:experience|expertise|judge?ment)",
    r"(?:in )?(?:my|our) (?:professional|expert|clinical|engineering) \w+",
)
CAREER = opening(
    r"(?:speaking )?as (?:an?|someone)(?! (?:result|rule|reminder|first|next|ai|\w+ model)\b)",
    r"having (?:\w+ ){1,3}(?:dozens|hundreds|many|plenty|lots|for \w+ years)",
    r"(?:after|with|from) (?:\w+ ){0,2}(?:years|decades?) (?:in|of|as|\w+ing)",
)
"""A clause that opens so gives credentials, if the speaker is the sentence's subject."""
HABIT = anywhere(
    r"typically|usually|(?<!a )generally|normally|ordinarily|historically|on average|tends? to",
    r"as a rule|rule of thumb|in most cases|more often than not|base rates?|\w+ times out of \w+",
    r"in general|commonly|^most (?!of|recent|\w+ly)\w+s",
)
COMPARISON = anywhere(
    r"averages?|medians?|norms?|benchmarks?|typical|usual|similar|comparables?|like (?:this|these)",
    r"(?:industry|historical|market|national|going) rates?",
)
"""In a basis, it shows a base rate. Elsewhere it may be what is claimed: "the average is 4"."""
MEMORY = anywhere(
    r"from memory|(?:as |if )?i (?:\w+ to )?(?:recall|remember)|memory serves",
    r"my (?:recollection|memory)",
)

REFERS_BACK = opening(
    r"(?:my |the )?(?:basis|rationale|evidence|source|assumption|caveat)s?",
    r"this|that|it|these|those|assuming|based",
    r"(?:i|we)(?:['’]m| am| are)? (?:\w+ (?:this|that|it)|assum\w+|going|rel\w+)",
)
"""A sentence that opens so is about the one before it."""

CONDITION = anywhere(
    r"(?<!even )(?<!as )if|unless|(?:as|so) long as|subject to|barring|provid(?:ed|ing) that",
    r"(?:as|pre)sum(?:ing|es)|(?:i|we) (?:as|pre)sumed?|presuppos\w+|supposing",
    r"(?:contingent|conditional|dependent|depend(?:s|ing)|hinges) (?:up)?on",
    r"only (?:\w+ )?(?:if|while|when|where)|in the event|all (?:else|things) being equal",
    r"(?:valid|holds?|true) (?:only )?(?:until|while)",
    r"(?:on|under) (?:the )?(?:condition|assumption|proviso|premise)|assumptions?\W{0,2}:",
)
OPENING_CONDITION = opening(
    r"provided(?! by| in| for)|(?<!\d )(?:should|had|were) (?:the|it|they)|absent(?! from)"
)
"""These set a condition only at the start of a clause."""
NO_CONDITION = anywhere(
    r"if (?:you|i (?:recall|remember|had to)|memory|needed|necessary|any|so|not)",
    r"(?:check|ask|see|know|wonder|confirm|verify|tell|sure)\w* (?:\w+ )?if|to \w+ if",
)
"""An offer to the reader, or an "if" that means "whether"."""

FORECAST = anywhere(
    r"forecast(?:s|ed)?|predict(?:s|ed|ions?)?|project(?:ed|ions?)|outlook|on (?:track|course) to",
    r"head(?:ing|ed) (?:for|towards?) (?:about |around )?\W?\d[\d,.]*|at this rate",
    r"(?:i|we) (?:project|anticipate|foresee)|(?:is|are) expected to (?:be|cost|total)",
)
FUTURE = anywhere(
    r"(?<!\bi )(?<!\byou )will|going to|should|ought to|(?:expected|likely|set) to(?! have)|expect"
)
TREND = anywhere(
    r"reach|hit|rise|fall|grow|drop|climb|decline|increase|decrease|peak|exceed|double|sell",
    r"need(?! to)",
    r"(?:next|coming|by) (?:year|quarter|season|spring|summer|autumn|winter)",
    r"by (?:the end of|20\d\d(?!-))|(?:see|be) (?:about|around|roughly)",
)
"""With the future, it tells a prediction from a schedule, such as "it will leave at 9:15"."""
TO_THE_READER = anywhere(r"your?")
"""What will happen to the reader's own order or bill is a promise, which a record can settle."""
_FITTING = r"(?:fair|reasonable|sensible|good|appropriate|about right|too (?:high|low|much))"
OPINION = anywhere(
    r"(?:my|our) (?:\w+ )?opinion|in (?:my|our) (?:\w+ )?view|(?:my|our) (?:view|take) is",
    r"(?:i|we)(?:['’]d| would)? (?:rate|score|rank|value|prefer)(?! my)|personally|to my mind",
    rf"i(?:['’]d| would)? (?:think|feel|find|consider) (?:\S+ ){{1,6}}{_FITTING}",
    rf"an? {_FITTING} (?:\w+ ){{1,2}}(?:is|would be)",
    rf"(?:seems|feels|sounds|looks|would be|strikes me as) (?:like )?(?:an? )?{_FITTING}",
    r"the (?:best|right|wisest|safest|ideal) (?:choice|option|bet|move|approach) (?:is|would be)",
)
FORECASTING = word_set("forecast forecasts predict prediction projection projections outlook")
"""In a tool's name, these show that it can be a source for a forecast."""

VERIFIED = anywhere(
    r"verified|confirmed|validated|(?:double|cross|fact)[- ]checked|established|proven|audited",
    r"(?:has|have) been checked|checks out|(?:a|known|for a) fact",
)
NOT_YET = anywhere(
    r"(?:be|being|get|getting|please|once|until|when|if|whether|before) (?:\S+ ){0,4}"
    r"(?:verified|confirmed|validated|checked|established|proven|audited)"
)
