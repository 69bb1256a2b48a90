import gc

from threadpoolctl import threadpool_info

import firsthand
from firsthand.runtime import one_blas_thread, rare_collections

RUN = [{"role": "user", "content": "Hello."}, {"role": "assistant", "content": "Hello."}]


def blas_threads():
    return [each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"]


def test_an_audit_leaves_the_programs_settings_as_they_were():
    firsthand.audit(RUN)  # Loads NumPy.
    before = gc.get_threshold(), blas_threads()
    firsthand.audit(RUN)
    assert (gc.get_threshold(), blas_threads()) == before


def test_overlapping_audits_put_a_setting_back_when_the_last_one_ends():
    before = gc.get_threshold()
    with rare_collections:
        with rare_collections:
            during = gc.get_threshold()
        assert gc.get_threshold() == during != before
    assert gc.get_threshold() == before


def test_numpy_has_one_thread_meanwhile():
    with one_blas_thread:
        assert set(blas_threads()) <= {1}
