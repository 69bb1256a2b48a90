import pytest

from firsthand.consensus import TrackRecords
from firsthand.errors import InputError
from firsthand.weighing.records import load_records, save_records


def test_records_survive_a_file(tmp_path):
    records = TrackRecords()
    for confirmed in (True, True, False):
        records.note("researcher", confirmed)
    save_records(records, tmp_path / "records.json")
    assert load_records(tmp_path / "records.json").tally("researcher") == (2, 1)


@pytest.mark.parametrize("content", ["", "[]", '{"other": 1}', '{"tallies": {"a": [-1, 0]}}'])
def test_another_file_is_not_taken_for_records(tmp_path, content):
    (tmp_path / "records.json").write_text(content)
    with pytest.raises(InputError, match="not a file of track records"):
        load_records(tmp_path / "records.json")
