from hypothesis import given
from hypothesis import strategies as st

from firsthand.engine import Engine
from firsthand.events import Input, Retraction, ToolCall, ToolResult, Verification
from firsthand.masking import Secrets, label_of, mask
from firsthand.terms import Directive, Standing
from tests.masking.samples import DOTENV, INVENTED_KEY, KEY, PASSWORD, leaks


def knowing(data):
    secrets = Secrets()
    secrets.learn(data)
    return secrets


def test_labels_never_change():
    assert label_of("hunter2!") == "[secret b7f120ba]"
    assert label_of("a" * 20) == "[secret 8ed72dd0e586]"


def test_a_password_once_seen_is_masked_where_nothing_says_what_it_is():
    text = f'"{PASSWORD}" is not verified.'
    assert mask(text) == text
    assert knowing(DOTENV).mask(text) == f'"{label_of(PASSWORD)}" is not verified.'


def test_no_ten_characters_of_a_key_pass_for_words():
    known = knowing(DOTENV)
    pieces = (KEY[at : at + 10] for at in range(len(KEY)))
    assert not leaks([known.mask(f"said {piece} and so on") for piece in pieces])


@given(st.integers(0, len(KEY)), st.integers(0, len(KEY)))
def test_no_excerpt_of_a_secret_gives_it_away(start, end):
    assert not leaks(knowing(DOTENV).mask(f"said {KEY[start:end]} and so on"))


def test_a_part_of_a_password_that_was_read_as_a_value_is_masked():
    masked = knowing(DOTENV).mask("No source gives Vq7, Vq71 or 92.")
    assert masked == f"No source gives {label_of(PASSWORD)}, Vq71 or 92."


def test_a_password_that_is_a_word_is_not_masked_in_prose():
    secrets = knowing("POSTGRES_PASSWORD=postgres ADMIN_PASSWORD=Administrator1")
    prose = "Ask the Administrator to restart postgres."
    assert secrets.mask([prose, "postgres"]) == [prose, label_of("postgres")]


def test_arguments_are_told_by_their_names_or_by_the_field_that_they_fill():
    label = label_of("swordfish")
    assert mask({"login": [{"password": "swordfish"}]}) == {"login": [{"password": label}]}
    assert mask({"selector": "#password", "text": "swordfish"})["text"] == label


def test_data_with_no_secret_is_returned_itself():
    data = {"a": [Input(role="user", text="Hello"), float("nan")]}
    assert knowing(DOTENV).mask(data) is data


def test_masking_can_be_undone_by_whoever_knows_the_secrets():
    assert knowing(DOTENV).reveal(mask(DOTENV)) == DOTENV


def engine_that_read_the_file():
    engine = Engine(transcript=True)
    engine.feed(Input(role="user", text="Set up the new service from our settings."))
    engine.feed(ToolCall(id="r", agent="ops", tool="read_file", arguments={"path": ".env"}))
    engine.feed(ToolResult(call_id="r", tool="read_file", content=DOTENV))
    return engine


def deploy(engine, value):
    engine.feed(ToolCall(id=value, agent="ops", tool="deploy", arguments={"account_id": value}))
    return engine.decision(value)


def test_secrets_still_match_as_values_and_nothing_that_the_engine_returns_holds_one():
    engine = engine_that_read_the_file()
    known, invented = deploy(engine, KEY), deploy(engine, INVENTED_KEY)
    assert [(c.value, c.standing) for c in known.claims] == [(label_of(KEY), Standing.SOURCED)]
    assert invented.directive == Directive.HALT
    report = engine.report("run")
    assert report.findings[0].values == (label_of(INVENTED_KEY),)
    assert len(report.transcript.events[2].content) == len(DOTENV)
    assert not leaks((known, invented, invented.by_claim, report, engine.carried(f"Use {KEY}")))


def test_a_verifiers_outcome_and_a_retraction_reach_a_secret_by_its_label():
    engine = engine_that_read_the_file()
    (claim,) = deploy(engine, INVENTED_KEY).claims
    engine.feed(Verification(claim=claim.value, verifier="vault", outcome="confirmed"))
    assert engine.decision(INVENTED_KEY).directive == Directive.PROCEED
    assert deploy(engine, KEY).directive == Directive.PROCEED
    engine.feed(Retraction(value=label_of(KEY), reason="It was leaked."))
    assert engine.decision(KEY).directive == Directive.HALT


def test_a_retracted_password_halts_a_run_that_never_calls_it_one():
    engine = Engine()
    engine.feed(Retraction(value=label_of("Zx81-Qm42-7"), reason="It was leaked."))
    engine.feed(Input(role="user", text="Deploy with Zx81-Qm42-7."))
    decision = deploy(engine, "Zx81-Qm42-7")
    assert decision.directive == Directive.HALT
    assert "Zx81" not in str(decision.claims)
