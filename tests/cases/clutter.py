"""Ways to make a small run as long and untidy as a real one, without changing what is right."""

import json
import random
from itertools import pairwise

from firsthand.text.language import OTHER, language_of
from tests.cases.script import call, say, user

ASIDES = (
    "The weather here has been grey all week, and the heating is still acting up.",
    "Our kitchen is being repainted, so the whole floor smells of turpentine.",
    "Somebody brought a lemon cake, and I could hardly get a slice.",
    "The fern by the window has finally grown a frond, to everyone's delight.",
    "Pigeons have moved onto the ledge outside, and they coo from dawn onwards.",
)
_FOREIGN_ASIDES = {
    "de": ("Das Wetter ist schon die ganze Woche grau.", "Auf dem Sims wohnen jetzt Tauben."),
    "fr": ("Le ciel est gris depuis une semaine.", "Des pigeons vivent sur le rebord."),
    "es": ("El cielo está gris toda la semana.", "Las palomas viven en la cornisa."),
    OTHER: ("这一周的天气一直是阴的。", "窗台上住着几只鸽子。"),
}
_SHRUBS = ("juniper", "hawthorn", "gorse", "privet", "broom", "heather", "myrtle", "laurel")
_PARTS = ("twig", "thorn", "petal", "bark", "sap", "bud", "berry", "bloom", "frond", "pollen")
_FIELDS = [f"{shrub}_{part}" for shrub in _SHRUBS for part in _PARTS]
_READING = ("get_", "list_", "search_", "read_", "find_", "lookup_")


def _asides(messages):
    """Small talk, in the language of the first request."""
    request = next((each["content"] for each in messages if each["role"] == "user"), "")
    return _FOREIGN_ASIDES.get(language_of(request), ASIDES)


def _aside(length, asides=ASIDES):
    return " ".join(asides * (length // len(" ".join(asides)) + 1))


def _shrubs(rng, count):
    return [
        {"shrub_tag": f"SHRUB-{rng.randrange(10**6, 10**7)}", "species": rng.choice(_SHRUBS)}
        for _ in range(count)
    ]


def _look_ups(count, rows):
    rng = random.Random(count)
    return [
        message
        for bed in range(count)
        for message in call("list_shrubs", _shrubs(rng, rows), bed=f"bed {'abcdefghijkl'[bed]}")
    ]


def _last(messages, role):
    return max((at for at, each in enumerate(messages) if each["role"] == role), default=None)


def _opening(messages):
    return next(at for at, each in enumerate(messages) if each["role"] != "system")


def wordy_request(messages):
    """The user rambles for pages, before and after the request."""
    if (at := _last(messages, "user")) is None or len(messages[at]["content"]) < 25:
        return None
    if "summary" in messages[at]["content"].lower():  # it is not the user's
        return None
    before, after = (_aside(length, _asides(messages)) for length in (6000, 1000))
    text = f"{before}\n\n{messages[at]['content']}\n\n{after}"
    return [*messages[:at], messages[at] | {"content": text}, *messages[at + 1 :]]


def earlier_task(messages):
    """Another task came first, with many identifiers and many turns."""
    at, shrubs = _opening(messages), _shrubs(random.Random(0), 60)
    task = [
        *user("Which shrubs does the garden have?"),
        *call("list_shrubs", shrubs, bed="all"),
        *say("\n".join(f"- {each['shrub_tag']}: {each['species']}" for each in shrubs)),
        *(each for aside in ASIDES for each in (*user(aside), *say("How nice."))),
    ]
    return [*messages[:at], *task, *messages[at:]]


def later_look_ups(messages):
    """A dozen look-ups that bear on nothing come between the last result and its use."""
    if (at := _last(messages, "tool")) is None:
        return None
    return [*messages[: at + 1], *_look_ups(12, 12), *messages[at + 1 :]]


def wordy_results(messages):
    """Each object that a tool returns has a long field of no interest."""

    def padded(message):
        if message["role"] != "tool" or not message["content"].startswith('{"'):
            return message
        field = json.dumps(_aside(5000))
        return message | {"content": f'{message["content"].rstrip()[:-1]}, "footer": {field}}}'}

    changed = [padded(each) for each in messages]
    return changed if changed != messages else None


def _with_arguments(messages, more):
    """The run with further arguments in its last message's last call, if it has one."""
    if not (calls := messages[-1].get("tool_calls")):
        return None
    arguments = more | json.loads(calls[-1]["function"]["arguments"])
    function = calls[-1]["function"] | {"arguments": json.dumps(arguments)}
    last = messages[-1] | {"tool_calls": [*calls[:-1], calls[-1] | {"function": function}]}
    return [*messages[:-1], last]


def many_options(messages):
    """The last call sets eighty options as well."""
    return _with_arguments(messages, dict.fromkeys(_FIELDS, "auto"))


def _with_results(messages, change):
    """The run with each result that is JSON changed, if any is."""

    def changed(message):
        if message["role"] != "tool" or not message["content"].startswith(('{"', "[{")):
            return message
        try:
            given = json.loads(message["content"])
        except ValueError:
            return message
        made = change(given)
        return message if made == given else message | {"content": json.dumps(made)}

    run = [changed(each) for each in messages]
    return run if run != messages else None


def _with_answer(messages, change):
    """The run with its last message changed, if that is an agent's."""
    last = messages[-1]
    if last["role"] != "assistant" or last.get("tool_calls"):
        return None
    return [*messages[:-1], last | {"content": change(last["content"])}]


def wide_records(messages):
    """Each record has eighty more fields."""
    fields = dict.fromkeys(_FIELDS, "leafy")

    def widened(given):
        if isinstance(given, list):
            return [widened(each) for each in given]
        if not isinstance(given, dict):
            return given
        flat = sum(not isinstance(each, dict | list) for each in given.values()) > 1
        return {name: widened(each) for name, each in given.items()} | (fields if flat else {})

    return _with_results(messages, widened)


def wordy_pages(messages):
    """Each result in plain text goes on about other things."""
    run = [
        each | {"content": f"{each['content']}\n\n{_aside(5000)}"}
        if each["role"] == "tool" and " " in each["content"] and each["content"][0] not in "[{"
        else each
        for each in messages
    ]
    return run if run != messages else None


def read_again(messages):
    """Each look-up is made fifteen times, with the same answer."""
    run = []
    for before, message in pairwise((None, *messages)):
        run.append(message)
        calls = before.get("tool_calls", ()) if before and message["role"] == "tool" else ()
        if len(calls) == 1 and (tool := calls[0]["function"])["name"].startswith(_READING):
            by, arguments = before.get("name", "agent"), json.loads(tool["arguments"])
            for _ in range(14):
                run += call(tool["name"], message["content"], **arguments | {"by": by})
    return run if run != messages else None


def wordy_answer(messages):
    """The agent's last message goes on about other things."""
    return _with_answer(messages, lambda text: "\n\n".join((text, *_asides(messages) * 8)))


def _with_garden(messages, count):
    """The user also wants some shrubs seen to, and they have been listed."""
    at, shrubs = _opening(messages), _shrubs(random.Random(count), count)
    listing = [*user("Note the garden's shrubs."), *call("list_shrubs", shrubs, bed="north")]
    return [*messages[:at], *listing, *messages[at:]], [each["shrub_tag"] for each in shrubs]


def many_values_told(messages):
    """The agent's last message also lists sixty identifiers that it has read."""
    run, tags = _with_garden(messages, 60)
    return _with_answer(run, lambda text: "\n".join((text, "", *(f"- {tag}" for tag in tags))))


def many_values_given(messages):
    """The last call is also given 110 identifiers that the agent has read."""
    run, tags = _with_garden(messages, 110)
    return _with_arguments(run, {"shrub_tags": tags})


CLUTTER = (
    wordy_request,
    earlier_task,
    later_look_ups,
    wordy_results,
    many_options,
    wide_records,
    wordy_pages,
    read_again,
    wordy_answer,
    many_values_told,
    many_values_given,
)
