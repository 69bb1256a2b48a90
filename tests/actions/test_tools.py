import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firsthand.actions import classify
from firsthand.actions.tools import vocabulary
from firsthand.events import ToolCall
from firsthand.policy import Policy, ToolRule
from firsthand.terms import ActionKind
from tests.actions.calls import effect

READS = """
    get_order getOrder GetOrder get-order orders.get orders/list mcp__shop__get_order GET_ORDER
    stock_level web_search order_status refund_status order_lookup book_search list_charges
    get_refund_policy github_get_issue slack_list_channels get_workflow_run list_new_messages
    list_pay_runs get_pay_run get_pay_period list_restore_points get_cancel_reasons
    check_inventory look_up_user exchange_rate account_balance weather duckduckgo_search
    get_users_and_groups search_and_read page_down visit_page git_status git_diff_staged
    read_text_file directory_tree getURLs get_pull_request_comments ask_user tavily_search_results
    mcp__deploy__get_logs Read Grep Glob LS WebFetch WebSearch AskUserQuestion ToolSearch Skill
    NotebookRead BashOutput get_current_time list_s3_buckets
"""
IRREVERSIBLE = """
    send_payment frobnicate get_or_create get_or_create_user search_and_replace find_and_delete
    findOneAndUpdate read_then_send get_and_refund lookup_and_book set_status
    post_status update_status transfer_balance email_summary email_list issue_check check_in
    checkout check_out_cart order_pizza clear_history reset_rate zero_balance run_payroll
    mcp__search__delete_index list_remove get_delete add_user top_up_balance
    list_remove_items list_subscribe_member get_create_customer find_cancel_orders
    delete_agent create_agent git_push upload_file send_file change_plan add_ticket_note
    send_command execute_trade rate_product refund 删除 _ browser_click save_search
    run_javascript PowerShell read_receipt_send make_payment
"""


@pytest.mark.parametrize("name", READS.split())
def test_a_name_that_plainly_only_reads_is_a_read(name):
    assert effect(name).kind is ActionKind.READ


@pytest.mark.parametrize("name", ["", *IRREVERSIBLE.split()])
def test_any_other_name_is_irreversible(name):
    assert effect(name, {"id": "A-1"}).kind is ActionKind.IRREVERSIBLE


@settings(derandomize=True, max_examples=300)
@given(
    st.sampled_from(sorted(vocabulary.OBSERVING)),
    st.sampled_from(sorted(vocabulary.CHANGING - vocabulary.ALSO_NOUNS)),
    st.sampled_from(["{}_and_{}", "{1}_{0}", "{}_{}_item", "{1}_or_{0}_item"]),
)
def test_a_name_that_also_holds_a_changing_verb_is_never_a_read(reading, changing, shape):
    assert effect(shape.format(reading, changing)).kind is not ActionKind.READ


@pytest.mark.parametrize(
    ("tool", "arguments", "flag"),
    [
        ("think", {"thought": "The total is 305."}, "thinks"),
        ("mcp__x__sequentialthinking", {"thought": "First this."}, "thinks"),
        ("save_memory", {"text": "Likes tea."}, "thinks"),
        ("update_plan", {"plan": [{"step": "Test"}]}, "thinks"),
        ("TodoWrite", {"todos": [{"content": "Fix it"}]}, "thinks"),
        ("TaskUpdate", {"taskId": "3"}, "thinks"),
        ("calculate", {"expression": "152 + 103"}, "computes"),
        ("add", {"a": 1, "b": 2}, "computes"),
        ("calculate_mortgage", {"principal": 1000}, "computes"),
        ("transfer_to_billing", {}, "delegates"),
        ("transfer_back_to_supervisor", {}, "delegates"),
        ("transfer_to_human_agents", {"summary": "Wants a refund."}, "delegates"),
        ("ask_billing_agent", {"input": "What do we owe?"}, "delegates"),
        ("Delegate work to coworker", {"task": "Find it", "coworker": "Analyst"}, "delegates"),
        ("search_agent", {"task": "Find the paper"}, "delegates"),
        ("researcher", {"query": "Who supplies the glass?"}, "delegates"),
        ("Agent", {"prompt": "Look around"}, "delegates"),
    ],
)
def test_an_agents_own_work_is_scratch(tool, arguments, flag):
    found = effect(tool, arguments)
    assert found.kind is ActionKind.SCRATCH
    assert getattr(found, flag)


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("transfer_to_savings", {"amount": "500"}),
        ("transfer_to_account", {"number": "5512-08841"}),
        ("transfer_to_user", {"recipient": "ana", "value": 40}),
        ("update_plan", {"customer_id": "C-1", "plan": "gold"}),
        ("add_note", {"ticket": "T-1", "text": "Refund given."}),
        ("add", {"email": "ana@example.org"}),
        ("fetch", {"url": "https://example.org", "method": "POST"}),
        ("http_request", {"url": "https://example.org"}),
        ("lookup", {"action": "delete"}),
        ("create_or_update_file", {"owner": "acme", "path": "a.py", "content": ""}),
        ("write_file", {"path": "s3://bucket/a", "content": ""}),
        ("delete_file", {"path": "thesis.docx"}),
        ("run_command", {"host": "db-3", "command": "make clean"}),
        ("run_code", {"language": "ruby", "code": "puts 1"}),
        ("bash", {"command": 7}),
        ("query", {"query": "mutation { deleteUser(id: 4) }"}),
        ("query_database", {"query": "DELETE FROM orders"}),
        ("query_database", {"query": "CALL close_books(2026)"}),
        ("save_query", {"query": "SELECT 1"}),
    ],
)
def test_arguments_can_show_that_a_harmless_name_is_not(tool, arguments):
    assert effect(tool, arguments).kind is ActionKind.IRREVERSIBLE


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("find_expert", {"query": "a glazier in Ghent"}),
        ("get_agent", {"id": "7"}),
        ("query_docs", {"query": "update policy for refunds"}),
        ("search", {"query": "delete from a list in python"}),
        ("http_request", {"url": "https://example.org", "method": "get"}),
        ("calculate_shipping", {"order_id": "A-1"}),
        ("str_replace_editor", {"command": "view", "path": "a.py"}),
    ],
)
def test_a_search_is_a_read_whatever_it_looks_for(tool, arguments):
    assert effect(tool, arguments).kind is ActionKind.READ


@pytest.mark.parametrize("name", ["final_answer", "finalAnswer", "respond_to_user", "final_result"])
def test_a_final_answer_goes_to_the_user(name):
    assert (effect(name).kind, effect(name).answers) == (ActionKind.ANSWER, True)


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("write_file", {"path": "./notes.md", "text": "RT-1"}),
        ("Write", {"file_path": "notes.md", "content": "RT-1"}),
        ("Edit", {"file_path": "notes.md", "old_string": "x", "new_string": "RT-1"}),
        (
            "MultiEdit",
            {"file_path": "notes.md", "edits": [{"old_string": "x", "new_string": "RT-1"}]},
        ),
        ("search_and_replace", {"path": "notes.md", "search": "x", "replace": "RT-1"}),
        ("bash", {"command": "echo RT-1 >> notes.md"}),
        ("python", {"code": "with open('notes.md', 'a') as f:\n    f.write('RT-1')"}),
    ],
)
def test_what_goes_into_a_file_is_known_by_its_place(tool, arguments):
    found = effect(tool, arguments)
    assert found.kind is ActionKind.SCRATCH
    assert [(write.place, write.text) for write in found.writes] == [("notes.md", "RT-1")]


def test_memory_is_a_place_too():
    (stored,) = effect("remember", {"fact": "RT-1"}).writes
    assert effect("search_memory", {"query": "ticket"}).reads == (stored.place,)


def test_a_file_that_the_run_made_may_be_deleted_but_one_that_it_edited_may_not():
    written = effect("write_file", {"path": "a.txt", "text": ""})
    edited = effect("edit_file", {"path": "a.txt", "text": ""})
    assert effect("delete_file", {"path": "a.txt"}, after=[written]).kind is ActionKind.SCRATCH
    assert effect("delete_file", {"path": "a.txt"}, after=[edited]).kind is ActionKind.IRREVERSIBLE


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("transfer_to_ward", {"patient": "P-1"}),
        ("transfer_to_address", {"address": "0xabc"}),
        ("delegate_access", {"user": "bob"}),
        ("call_specialist", {"phone": "5550142", "reason": "chest pain"}),
        ("compute_instances_stop", {"name": "web"}),
        ("load_funds", {"amount": 5}),
        ("list_for_sale", {"item": "bicycle"}),
        ("add_note", {"mrn": "448120", "text": "Allergic."}),
        ("respond", {"ticket_id": "T-1", "text": "Done."}),
    ],
)
def test_a_deed_with_a_harmless_sounding_name_is_irreversible(tool, arguments):
    assert effect(tool, arguments).kind is ActionKind.IRREVERSIBLE


def test_a_tool_that_makes_something_may_name_it():
    assert effect("create_branch").creates
    assert not effect("delete_branch").creates


def test_a_servers_hint_settles_an_unknown_name_only():
    def hinted(name):
        return effect(name, read_only=True).kind

    assert hinted("frobnicate") is ActionKind.READ
    assert hinted("delete_all") is ActionKind.IRREVERSIBLE


def test_the_frameworks_word_makes_a_handoff():
    call = ToolCall(id="1", agent="a", tool="payer", handoff=True)
    assert classify(call, Policy()).delegates


@pytest.mark.parametrize("kind", ActionKind)
@pytest.mark.parametrize("tool", ["get_order", "send_payment", "think"])
def test_the_policy_has_the_last_word(tool, kind):
    policy = Policy(tools=(ToolRule(match="*", kind=kind),))
    assert effect(tool, policy=policy).kind is kind


def test_code_that_the_policy_calls_irreversible_is_judged_on_all_its_arguments():
    policy = Policy(tools=(ToolRule(match="bash", kind=ActionKind.IRREVERSIBLE),))
    assert effect("bash", {"command": "./x ACCT-1"}, policy=policy).code is None


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=5,
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.sampled_from(["bash", "python", "run_sql", "Edit", "think", "fetch", "ask_agent", "add"]),
    st.dictionaries(st.sampled_from(["command", "code", "sql", "path", "method", "args"]), JSON),
)
def test_any_arguments_get_a_kind(tool, arguments):
    assert effect(tool, arguments).kind in set(ActionKind)
