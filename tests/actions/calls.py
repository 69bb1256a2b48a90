from firsthand.actions import classify
from firsthand.events import ToolCall
from firsthand.policy import Policy

DEFAULTS = Policy()


def effect(tool, arguments=None, *, policy=DEFAULTS, **options):
    call = ToolCall(id="1", agent="agent", tool=tool, arguments=arguments or {})
    return classify(call, policy, **options)


def shell(command, made=()):
    return effect("bash", {"command": command}, made=made)


def python(code, made=()):
    return effect("python", {"code": code}, made=made)
