"""Plays Claude Code's part: sends the hooks of a conversation, in the shapes that it sends."""

import json
from itertools import count

from firsthand.adapters import claude_code


def verdict(reply):
    """One word for a reply: ask, deny, block, warn or silent."""
    if reply is None:
        return "silent"
    permission = reply.get("hookSpecificOutput", {}).get("permissionDecision")
    return permission or reply.get("decision", "warn")


class Claude:
    def __init__(self, folder="/home/ana/shop", session="one", policy=None, ledger=None):
        self.background = False
        self.folder, self.session = str(folder), session
        self.policy, self.ledger = policy, ledger
        self.inside = {}
        self.replies = []
        self._ids = count()

    def send(self, event, **fields):
        common = {"hook_event_name": event, "session_id": self.session, "cwd": self.folder}
        reply = self.deliver(json.dumps({**common, **self.inside, **fields}))
        if reply:
            self.replies.append(reply)
        return verdict(reply)

    def deliver(self, text):
        hook = claude_code.parse(text)
        return claude_code.respond(hook, self.policy, self.ledger, background=self.background)

    def user(self, prompt):
        return self.send("UserPromptSubmit", prompt=prompt)

    def use(self, tool, given, response=None, *, error=None, approve=False):
        call = {"tool_name": tool, "tool_input": given, "tool_use_id": f"toolu_{next(self._ids)}"}
        outcome = self.send("PreToolUse", **call)
        if outcome == "silent" or (outcome == "ask" and approve):
            if error is None:
                self.send("PostToolUse", **call, tool_response=response)
            else:
                self.send("PostToolUseFailure", **call, error=f"Exit code 1\n{error}")
        return outcome

    def bash(self, command, output="", **how):
        response = {"stdout": output, "stderr": "", "interrupted": False, "isImage": False}
        return self.use("Bash", {"command": command, "description": "Run it"}, response, **how)

    def read(self, path, content):
        path = f"{self.folder}/{path}"
        file = {"filePath": path, "content": content, "numLines": 9, "startLine": 1}
        return self.use("Read", {"file_path": path}, {"type": "text", "file": file})

    def write(self, path, content):
        path = f"{self.folder}/{path}"
        response = {"type": "create", "filePath": path, "content": content}
        return self.use("Write", {"file_path": path, "content": content}, response)

    def edit(self, path, old, new):
        given = {"file_path": f"{self.folder}/{path}", "old_string": old, "new_string": new}
        return self.use("Edit", given, {"oldString": old, "newString": new})

    def glob(self, pattern, *paths):
        names = [f"{self.folder}/{path}" for path in paths]
        return self.use("Glob", {"pattern": pattern}, {"filenames": names, "numFiles": len(names)})

    def delegate(self, prompt, work, report):
        call = {"tool_name": "Agent", "tool_use_id": f"toolu_{next(self._ids)}"}
        call["tool_input"] = {"prompt": prompt, "description": "Look", "subagent_type": "Explore"}
        self.send("PreToolUse", **call)
        self.inside = {"agent_id": f"a{next(self._ids):08x}", "agent_type": "Explore"}
        work()
        outcome = self.send("SubagentStop", last_assistant_message=report)
        self.inside = {}
        content = [{"type": "text", "text": report}]
        self.send("PostToolUse", **call, tool_response={"status": "completed", "content": content})
        return outcome

    def stop(self, text, *, again=False):
        return self.send("Stop", last_assistant_message=text, stop_hook_active=again)
