import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from firsthand.consensus.ancestry import Ancestry
from firsthand.consensus.simulation import Witness, simulate
from firsthand.consensus.table import UNKNOWN, Kinship, Table, estimate, estimation, panels

HONEST = [Witness(accuracy) for accuracy in (0.55, 0.65, 0.7, 0.75, 0.8, 0.85)]
KINDS = pytest.mark.parametrize("values", [2, 4, 500], ids=["binary", "classes", "open"])


def accuracy(rows):
    return np.mean(estimate(rows.table()).value == rows.truth)


@KINDS
def test_independent_sources_keep_their_voices_and_show_their_reliability(values):
    rows = simulate(HONEST, items=1500, values=values)
    found = estimate(rows.table())
    backers = np.bincount(rows.item, rows.value == found.value[rows.item])
    assert found.ties == ()
    assert np.abs(found.voices - backers).mean() < 0.1
    assert found.credibility == pytest.approx([each.accuracy for each in HONEST], abs=0.07)
    assert found.low.mean() < np.mean(found.value == rows.truth) < found.high.mean() + 0.015


@KINDS
@pytest.mark.parametrize("fidelity", [1, 0.95, 0.75])
def test_a_majority_of_copies_is_one_voice(values, fidelity):
    copies = [Witness(1 / values, copies=0, fidelity=fidelity)] * 12
    rows = simulate(HONEST + copies, items=800, values=values)
    found = estimate(rows.table())
    assert found.share[[0, *range(6, 18)]].sum() == pytest.approx(1, abs=0.1)
    assert len(found.ties) == 12
    assert all(tie.shared_errors > 1.5 * tie.expected_errors for tie in found.ties)
    assert accuracy(rows) > accuracy(simulate(HONEST, items=800, values=values)) - 0.02


def test_noisy_copies_are_traced_to_their_original():
    rows = simulate(HONEST + [Witness(0.3, copies=1, fidelity=0.8)] * 4, items=600, values=4)
    ties = estimate(rows.table()).ties
    assert {(tie.follower, tie.leader) for tie in ties} == {(n, 1) for n in range(6, 10)}


def test_a_bloc_whose_original_is_absent_is_one_voice():
    rows = simulate([Witness(0.4), *HONEST, *[Witness(0.25, 0, 0.75)] * 15], items=800, values=4)
    seen = rows.source > 0
    found = estimate(Table.of(rows.item[seen], rows.source[seen] - 1, rows.value[seen]))
    assert found.share[6:].sum() == pytest.approx(1, abs=0.1)
    assert np.mean(found.value == rows.truth) > 0.9


@pytest.mark.parametrize("fidelity", [1, 0.75])
def test_equally_good_sources_are_not_taken_for_a_bloc(fidelity):
    bloc = [Witness(0.4), *[Witness(0.25, copies=0, fidelity=fidelity)] * 9]
    rows = simulate(bloc + [Witness(0.85)] * 6, items=800, values=4)
    found = estimate(rows.table())
    assert found.share[10:] == pytest.approx(1)
    assert np.mean(found.value == rows.truth) > 0.97


def test_a_source_that_copies_half_the_time_is_between_one_voice_and_none():
    rows = simulate([*HONEST, Witness(0.6, copies=0, fidelity=0.5)], items=1500, values=4)
    (tie,) = estimate(rows.table()).ties
    assert {tie.follower, tie.leader} == {0, 6}
    assert tie.correlation == pytest.approx(0.5, abs=0.1)


def test_a_bloc_is_found_among_more_sources_than_one_panel_holds():
    crowd = [Witness(0.75, coverage=0.02)] * (panels.MAX_PANEL + 50)
    rows = simulate(crowd + [Witness(0.3, copies=7, fidelity=0.9)] * 20, items=4000, values=4)
    ties = estimate(rows.table()).ties
    assert len(ties) == 20
    assert {tie.follower for tie in ties} <= {7, *range(len(crowd), len(crowd) + 20)}


def test_declared_kin_are_seated_together_in_a_large_crowd():
    rows = simulate([Witness(0.75, coverage=0.02)] * (panels.MAX_PANEL + 50), items=500, values=4)
    kinship = Kinship({3: Ancestry(model="gpt-4o"), 400: Ancestry(model="gpt-4o")})
    (tie,) = estimate(rows.table(), kinship).ties
    assert ({tie.follower, tie.leader}, tie.declared) == ({3, 400}, "same model (gpt-4o)")


@KINDS
@pytest.mark.parametrize("seed", range(3))
def test_those_who_agree_with_an_expert_are_not_its_copies(values, seed):
    rows = simulate([Witness(0.98), *HONEST], items=600, values=values, seed=seed)
    assert estimate(rows.table()).ties == ()
    assert accuracy(rows) > 0.96


def test_a_lone_source_is_believed_as_far_as_its_record_goes():
    rows = simulate([Witness(0.97), *HONEST], items=600, values=500)
    item, source = np.append(rows.item, [600, 601]), np.append(rows.source, [0, 1])
    found = estimate(Table.of(item, source, np.append(rows.value, [1, 1])))
    assert found.probability[600:] == pytest.approx([0.97, 0.55], abs=0.05)


def test_known_answers_overturn_a_majority_that_is_wrong():
    rows = simulate([Witness(0.95), *[Witness(0.3)] * 3], items=300, values=2)
    known = np.where(np.arange(300) < 30, rows.truth, UNKNOWN)
    found = estimate(Table.of(rows.item, rows.source, rows.value, known))
    assert accuracy(rows) < 0.5
    assert np.mean(found.value == rows.truth) > 0.9


def test_batches_change_nothing(monkeypatch):
    table = simulate([*HONEST, Witness(0.5, copies=0, fidelity=0.9)], items=300, values=4).table()
    whole = estimate(table)
    monkeypatch.setattr(estimation, "_BATCH_CELLS", 500)
    monkeypatch.setattr(panels, "_BLOCK_CELLS", 900)
    pieces = estimate(table)
    assert pieces.probability == pytest.approx(whole.probability, abs=1e-4)
    assert pieces.credibility == pytest.approx(whole.credibility, abs=1e-4)


@pytest.mark.filterwarnings("error")
@given(
    st.lists(
        st.tuples(st.integers(0, 30), st.integers(0, 7), st.integers(0, 2)),
        min_size=1,
        max_size=150,
    )
)
def test_any_table_gives_figures_in_range(rows):
    item, source, value = (np.unique(each, return_inverse=True)[1] for each in np.transpose(rows))
    found = estimate(Table.of(item, source, value))
    assert (np.diff([0 * found.low, found.low, found.probability, found.high], axis=0) >= 0).all()
    assert (found.high <= 1).all()
    assert ((found.voices > 0) & (found.voices <= np.bincount(item))).all()
    assert set(enumerate(found.value)) <= set(zip(item, value, strict=True))
