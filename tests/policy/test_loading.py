import re

import pytest

from firsthand.errors import InputError, LimitError
from firsthand.policy import Policy, ToolRule

TEXT = 'untrusted = ["café_*"]\n\n[[tools]]\nmatch = "draft_*"\nkind = "reversible"\n'


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "policy.toml").write_bytes(text.encode(encoding))
        return Policy.load(tmp_path / "policy.toml")

    return load


def test_nothing_is_required(load):
    assert load("") == Policy()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_loads_however_it_was_saved(load, encoding):
    expected = Policy(untrusted=["café_*"], tools=[ToolRule(match="draft_*", kind="reversible")])
    assert load(TEXT.replace("\n", "\r\n"), encoding) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("untrused = []", "unknown key 'untrused'. Did you mean 'untrusted'?"),
        ('[[tool]]\nmatch = "a"', "Did you mean 'tools'?"),
        ('[[tools]]\nmatch = "a"\nknd = "read"', "'tools[0].knd'. Did you mean 'kind'?"),
        ('[[tools]]\nmatch = "a"\nkind = "READ"', "tools[0].kind cannot be 'READ'. Did you mean"),
        ("[knowledge.models.mine]\ncutof = 2025-01-01", "Did you mean 'cutoff'?"),
        (TEXT + "trusted = []", "'tools[0].trusted'. It belongs above the first [section]"),
        ('[[tools]]\nkind = "read"', "missing required field `match`"),
        ('untrusted = "web"', "Expected `array`, got `str` - at `untrusted`"),
        ("min_confidence_for_action = 70", "must be between 0 and 1, not 70"),
        ("untrusted = [", "policy.toml is not valid TOML"),
    ],
)
def test_a_mistake_is_named_with_its_fix(load, text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load(text)


def test_deep_nesting_is_refused(load):
    with pytest.raises(LimitError):
        load("trusted = " + "[" * 5000)
