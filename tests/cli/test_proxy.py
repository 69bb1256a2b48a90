import pytest

from firsthand.cli import main


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "name one server"),
        (["--url", "http://127.0.0.1/mcp", "--", "cat"], "name one server"),
        (["--url", "localhost:80"], "http://"),
        (["--header", "Bearer s3cret", "--", "cat"], "NAME: VALUE"),
        (["--policy", "missing.toml", "--", "cat"], "missing.toml"),
        (["--", "/no/such/server"], "/no/such/server: cannot be run"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(words, cause, capfd):
    assert main(["proxy", *words]) == 2
    output, error = capfd.readouterr()
    assert (output, error.count("\n")) == ("", 1)
    assert cause in error
    assert "s3cret" not in error
