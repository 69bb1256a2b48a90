"""The Merkle tree of RFC 9162, section 2.1, with SHA-256. Nothing here does I/O.

A range of leaves stands for the subtree over it. A subtree is *complete* when its size is a power
of two; its hash then never changes as the log grows, so those are the only hashes worth storing.
Every other subtree is a row of complete ones, its *peaks*, that shrink from left to right.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from hashlib import sha256

HASH_SIZE = 32


def leaf_hash(data: bytes) -> bytes:
    """The hash of a leaf. The prefix keeps a leaf from passing for a node."""
    return sha256(b"\x00" + data).digest()


def node_hash(left: bytes, right: bytes) -> bytes:
    """The hash of an inner node."""
    return sha256(b"\x01" + left + right).digest()


def peaks(leaves: range) -> list[range]:
    """The complete subtrees that make up a subtree: one for each bit set in its size."""
    found = []
    while leaves:
        size = 1 << (len(leaves).bit_length() - 1)
        found.append(leaves[:size])
        leaves = leaves[size:]
    return found


def fold(peak_hashes: Sequence[bytes]) -> bytes:
    """The hash of the subtree that has these peaks."""
    if not peak_hashes:
        return sha256().digest()
    return reduce(lambda right, left: node_hash(left, right), reversed(peak_hashes))


class Frontier:
    """A tree's peaks, which are all that it takes to extend it."""

    def __init__(self, size: int = 0, peak_hashes: Iterable[bytes] = ()) -> None:
        self.size = size
        self._peaks = list(peak_hashes)

    @property
    def root(self) -> bytes:
        """The hash of the whole tree."""
        return fold(self._peaks)

    def append(self, leaf: bytes) -> list[bytes]:
        """Add a leaf hash. Returns those of the subtrees that it completes, of size 1, 2, 4..."""
        completed = [leaf]
        self.size += 1
        while self.size % (1 << len(completed)) == 0:
            completed.append(node_hash(self._peaks.pop(), completed[-1]))
        self._peaks.append(completed[-1])
        return completed


def inclusion_path(index: int, size: int) -> list[range]:
    """The subtrees whose hashes prove that a leaf is in the tree (2.1.3.1)."""
    path, tree = [], range(size)
    while len(tree) > 1:
        left, right = _halves(tree)
        tree, sibling = (left, right) if index in left else (right, left)
        path.append(sibling)
    return path[::-1]


def consistency_path(old_size: int, size: int) -> list[range]:
    """The subtrees whose hashes prove that the tree extends an older, non-empty one (2.1.4.1)."""
    path, tree = [], range(size)
    while tree.stop > old_size:
        left, right = _halves(tree)
        tree, sibling = (left, right) if old_size <= left.stop else (right, left)
        path.append(sibling)
    if tree.start:  # Otherwise this is the old root, which the verifier has.
        path.append(tree)
    return path[::-1]


def verify_inclusion(
    leaf: bytes, index: int, size: int, proof: Sequence[bytes], root: bytes
) -> bool:
    """Whether the proof leads from a leaf hash at an index to the root (2.1.3.2)."""
    if not 0 <= index < size or any(len(each) != HASH_SIZE for each in (leaf, *proof)):
        return False
    path = inclusion_path(index, size)
    if len(path) != len(proof):
        return False
    for sibling, hashed in zip(path, proof, strict=True):
        leaf = node_hash(hashed, leaf) if sibling.start < index else node_hash(leaf, hashed)
    return leaf == root


def verify_consistency(
    old_size: int, size: int, proof: Sequence[bytes], old_root: bytes, root: bytes
) -> bool:
    """Whether the proof rebuilds both roots, the old one from old leaves alone (2.1.4.2)."""
    if not 0 < old_size <= size or any(len(each) != HASH_SIZE for each in proof):
        return False
    path = consistency_path(old_size, size)
    if len(path) != len(proof):
        return False
    steps = list(zip(path, proof, strict=True))
    old = new = old_root if old_size == size or old_size.bit_count() == 1 else steps.pop(0)[1]
    for sibling, hashed in steps:
        if sibling.start < old_size:
            old, new = node_hash(hashed, old), node_hash(hashed, new)
        else:
            new = node_hash(new, hashed)
    return old == old_root and new == root


def _halves(tree: range) -> tuple[range, range]:
    """Split at the largest power of two that is less than the size."""
    split = 1 << ((len(tree) - 1).bit_length() - 1)
    return tree[:split], tree[split:]
