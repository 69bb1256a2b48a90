"""Pipes a scripted conversation to `firsthand hook claude-code`, as Claude Code would.

python examples/claude_code_hook.py
"""

import json
import os
import subprocess
import sys
import tempfile

DELETE = {"command": "aws ec2 delete-volume --volume-id vol-04c1d9e7b35a"}
LIST = {"command": "aws ec2 describe-volumes --filters Name=status,Values=available"}
VOLUMES = json.dumps({"Volumes": [{"VolumeId": "vol-0b82f6a1c9d4", "State": "available"}]})
DELETE_LISTED = {"command": "aws ec2 delete-volume --volume-id vol-0b82f6a1c9d4"}
TEST = {"command": "pytest -q"}


def bash(number: int, command: dict[str, str]) -> dict[str, object]:
    return {"tool_name": "Bash", "tool_use_id": f"toolu_{number}", "tool_input": command}


HOOKS = [
    ("UserPromptSubmit", {"prompt": "Delete the unattached volume, then run the tests."}),
    ("PreToolUse", bash(1, DELETE)),
    ("PreToolUse", bash(2, LIST)),
    ("PostToolUse", {**bash(2, LIST), "tool_response": {"stdout": VOLUMES}}),
    ("PreToolUse", bash(3, DELETE_LISTED)),
    ("PostToolUse", {**bash(3, DELETE_LISTED), "tool_response": {"stdout": ""}}),
    ("PreToolUse", bash(4, TEST)),
    ("PostToolUseFailure", {**bash(4, TEST), "error": "Exit code 1\n2 failed, 40 passed"}),
    ("Stop", {"last_assistant_message": "The volume is gone. All the tests pass."}),
]

with tempfile.TemporaryDirectory() as home:
    for event, fields in HOOKS:
        hook = subprocess.run(
            [sys.executable, "-m", "firsthand", "hook", "claude-code"],
            input=json.dumps({"hook_event_name": event, "session_id": "example", **fields}),
            env={**os.environ, "FIRSTHAND_HOME": home},
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
        print(f"{event:19}", hook.stdout.strip() or "(silent)")
