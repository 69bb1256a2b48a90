from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firsthand.ledger import merkle

LEAVES = [bytes([number]) for number in range(70)]


def root(leaves):
    """The RFC's own recursive definition, sharing no code with the module."""
    if len(leaves) < 2:
        return sha256(b"".join(b"\0" + leaf for leaf in leaves)).digest()
    split = max(power for power in (2**n for n in range(8)) if power < len(leaves))
    return sha256(b"\1" + root(leaves[:split]) + root(leaves[split:])).digest()


def hashes(path):
    return [root(LEAVES[each.start : each.stop]) for each in path]


def damaged(proof):
    yield [*proof, bytes(32)]
    for index in range(len(proof)):
        yield [*proof[:index], bytes(32), *proof[index + 1 :]]
        yield [*proof[:index], *proof[index + 1 :]]


places = st.integers(1, len(LEAVES)).flatmap(lambda n: st.tuples(st.integers(1, n), st.just(n)))


def test_the_frontier_gives_the_rfcs_root_at_every_size():
    tree = merkle.Frontier()
    for size, leaf in enumerate(LEAVES):
        assert tree.root == root(LEAVES[:size])
        tree.append(merkle.leaf_hash(leaf))


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (merkle.inclusion_path(0, 7), [(1, 2), (2, 4), (4, 7)]),
        (merkle.inclusion_path(3, 7), [(2, 3), (0, 2), (4, 7)]),
        (merkle.inclusion_path(6, 7), [(4, 6), (0, 4)]),
        (merkle.consistency_path(3, 7), [(2, 3), (3, 4), (0, 2), (4, 7)]),
        (merkle.consistency_path(4, 7), [(4, 7)]),
        (merkle.consistency_path(6, 7), [(4, 6), (6, 7), (0, 4)]),
    ],
)
def test_paths_are_those_of_the_rfcs_seven_leaf_example(path, expected):
    assert [(each.start, each.stop) for each in path] == expected


@given(places)
def test_only_the_true_inclusion_proof_holds(place):
    index, size = place[0] - 1, place[1]
    leaf, top = merkle.leaf_hash(LEAVES[index]), root(LEAVES[:size])
    proof = hashes(merkle.inclusion_path(index, size))
    assert merkle.verify_inclusion(leaf, index, size, proof, top)
    assert not merkle.verify_inclusion(leaf, index + 1, size, proof, top)
    assert not any(merkle.verify_inclusion(leaf, index, size, bad, top) for bad in damaged(proof))


@given(places)
def test_only_the_true_consistency_proof_holds(place):
    old, size = place
    roots = root(LEAVES[:old]), root(LEAVES[:size])
    proof = hashes(merkle.consistency_path(old, size))
    assert merkle.verify_consistency(old, size, proof, *roots)
    assert not merkle.verify_consistency(old, size, proof, bytes(32), roots[1])
    assert not any(merkle.verify_consistency(old, size, bad, *roots) for bad in damaged(proof))
