"""Fits the readers of wording in `firsthand.claims.wording`.

    python training/wording.py [MODEL ...]

Each is a softmax over the features of `firsthand.text.classifier`, fitted on the model-written
phrases under `phrases/MODEL`. Prints how a fifth of the phrases fare when they are left out, which
is a floor, since each phrase was written to be unlike the others.
"""

import argparse
import random
import zlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from wording_phrases import Example, written

from firsthand.claims import wording
from firsthand.text.classifier import STEPS, Classifier, features

MODELS = {each.name: each for each in vars(wording).values() if isinstance(each, Classifier)}
RAREST = 3
EPOCHS = 6
BATCH = 64
RATE = 0.5
DROPOUT = 0.2
"""The share of an example's features that are hidden, so that no one of them is leant on."""
SHRINKAGE = 0.005
FOLDS = 5

Weights = dict[str, np.ndarray]


def fit(examples: Sequence[Example], labels: list[str]) -> Weights:
    """AdaGrad, with an L1 penalty that leaves most features out."""
    found = [sorted(features(each.text)) for each in examples]
    counts = Counter(name for names in found for name in names)
    names = sorted(name for name, count in counts.items() if count >= RAREST)
    columns = {name: number for number, name in enumerate(names)}
    held = [np.array([columns[name] for name in each if name in columns]) for each in found]
    truth = np.eye(len(labels), dtype=np.float32)[[labels.index(each.label) for each in examples]]
    weights = np.zeros((len(names), len(labels)), np.float32)
    squares, rng = np.ones((len(names), 1), np.float32), np.random.default_rng(0)
    for _ in range(EPOCHS):
        for batch in np.array_split(rng.permutation(len(held)), len(held) // BATCH):
            used, at = np.unique(np.concatenate([held[n] for n in batch]), return_inverse=True)
            rows = np.repeat(np.arange(len(batch)), [len(held[n]) for n in batch])
            x = np.zeros((len(batch), len(used)), np.float32)
            x[rows, at] = (rng.random(len(at)) > DROPOUT) / (1 - DROPOUT)
            scores = x @ weights[used]
            odds = np.exp(scores - scores.max(axis=1, keepdims=True))
            gradient = x.T @ (odds / odds.sum(axis=1, keepdims=True) - truth[batch])
            squares[used] += (gradient**2).sum(axis=1, keepdims=True)
            step = RATE / np.sqrt(squares[used])
            moved = weights[used] - step * gradient
            weights[used] = np.sign(moved) * np.maximum(abs(moved) - step * SHRINKAGE, 0)
    return dict(zip(names, weights, strict=True))


def accuracy(weights: Weights, examples: Sequence[Example], labels: list[str]) -> float:
    def label(text: str) -> str:
        return labels[np.argmax(sum(weights[each] for each in features(text) if each in weights))]

    return float(np.mean([label(each.text) == each.label for each in examples]))


def packed(weights: Weights) -> bytes:
    """A softmax ignores what a feature adds to every label, so each row starts from 0."""
    rows = {name: np.round((row - row.min()) * STEPS).clip(0, 255) for name, row in weights.items()}
    kept = {name: row.astype(np.uint8).tobytes() for name, row in rows.items() if row.max() > 1}
    return zlib.compress("\n".join(kept).encode() + b"\0" + b"".join(kept.values()), 9)


def train(model: Classifier[Any]) -> None:
    labels = [each.name.lower() for each in model.labels]
    examples = list(written(model.name, random.Random(0)))
    left_out = [each for each in examples if _is_left_out(each)]
    rest = fit([each for each in examples if not _is_left_out(each)], labels)
    print(f"{model.name}: {accuracy(rest, left_out, labels):.3f} of phrases left out")
    Path(str(model.file)).write_bytes(packed(fit(examples, labels)))


def _is_left_out(example: Example) -> bool:
    return zlib.crc32(example.origin.encode()) % FOLDS == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=list(MODELS))
    for name in parser.parse_args().models:
        train(MODELS[name])


if __name__ == "__main__":
    main()
