"""Ways to make a small run as long and untidy as a real one, without changing what is right."""

import json
import random

from tests.cases.script import call, say, user

_ASIDES = (
    "The weather here has been grey all week, and the heating is still acting up.",
    "Our kitchen is being repainted, so the whole floor smells of turpentine.",
    "Somebody brought a lemon cake, and I could hardly get a slice.",
    "The fern by the window has finally grown a frond, to everyone's delight.",
    "Pigeons have moved onto the ledge outside, and they coo from dawn onwards.",
)
_SHRUBS = ("juniper", "hawthorn", "gorse", "privet", "broom", "heather", "myrtle", "laurel")


def _aside(length):
    return " ".join(_ASIDES * (length // len(" ".join(_ASIDES)) + 1))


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
    text = f"{_aside(6000)}\n\n{messages[at]['content']}\n\n{_aside(1000)}"
    return [*messages[:at], messages[at] | {"content": text}, *messages[at + 1 :]]


def earlier_task(messages):
    """Another task came first, with many identifiers and many turns."""
    at, shrubs = _opening(messages), _shrubs(random.Random(0), 60)
    task = [
        *user("Which shrubs does the garden have?"),
        *call("list_shrubs", shrubs, bed="all"),
        *say("\n".join(f"- {each['shrub_tag']}: {each['species']}" for each in shrubs)),
        *(each for aside in _ASIDES for each in (*user(aside), *say("How nice."))),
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


def many_options(messages):
    """The last call sets a dozen options as well."""
    if not (calls := messages[-1].get("tool_calls")):
        return None
    options = {f"{shrub}_{kind}": "auto" for shrub in _SHRUBS for kind in ("mode", "style")}
    arguments = options | json.loads(calls[-1]["function"]["arguments"])
    function = calls[-1]["function"] | {"arguments": json.dumps(arguments)}
    last = messages[-1] | {"tool_calls": [*calls[:-1], calls[-1] | {"function": function}]}
    return [*messages[:-1], last]


CLUTTER = (wordy_request, earlier_task, later_look_ups, wordy_results, many_options)
