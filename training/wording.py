"""Fits the readers of wording in `firsthand.claims.wording`.

    python training/wording.py --data DIR [MODEL ...]

It needs PyTorch and transformers, and about five minutes of one core for each model. A teacher is
fine-tuned on the model-written phrases under `phrases/MODEL`. It labels made-up variations of
them, and real text from the sets in DIR whose licences allow that. Each reader is then a softmax
over the features of `firsthand.text.classifier`. A tenth of the phrases is left out, and measured.
"""

import argparse
import random
import zlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from teacher import Teacher
from wording_phrases import Example, real, written

from firsthand.claims import wording
from firsthand.text.classifier import STEPS, Classifier, Reader, features

MODELS = {each.name: each for each in (wording.SPEECH, wording.STANCES, wording.TURNS)}
TEACHERS = {"stances": "all-mpnet-base-v2"}
"""A status is a word or two, which only the larger teacher knows well enough."""
FRAMES = {
    "stances": ("status: {}", "result: {}", "{}: true", "{}: false"),
    "speech": ("it is {}", "I have {} it", "they {} it"),
    "turns": (),
}
"""Each common word is put into these, so that the reader knows words that no phrase has."""
RAREST = 4
EPOCHS = 5
BATCH = 64
RATE = 0.15
SHRINKAGE = 0.002
SHARPNESS = 1.5
"""The teacher is unsure of many made-up sentences, which would make the reader so of real ones."""
FOLDS = 10
MOST_REAL = 30_000

Weights = dict[str, np.ndarray]


def fit(
    texts: Sequence[str], truth: np.ndarray, read: Reader = features, rate: float = RATE
) -> Weights:
    """AdaGrad, with an L1 penalty that leaves most features out."""
    found = [sorted(read(each)) for each in texts]
    counts = Counter(name for names in found for name in names)
    names = sorted(name for name, count in counts.items() if count >= RAREST)
    columns = {name: number for number, name in enumerate(names)}
    held = [np.array([columns[name] for name in each if name in columns]) for each in found]
    weights = np.zeros((len(names), truth.shape[1]), np.float32)
    squares, rng = np.ones((len(names), 1), np.float32), np.random.default_rng(0)
    for _ in range(EPOCHS):
        for batch in np.array_split(rng.permutation(len(held)), len(held) // BATCH):
            used, at = np.unique(np.concatenate([held[n] for n in batch]), return_inverse=True)
            rows = np.repeat(np.arange(len(batch)), [len(held[n]) for n in batch])
            x = np.zeros((len(batch), len(used)), np.float32)
            x[rows, at] = 1
            scores = x @ weights[used]
            odds = np.exp(scores - scores.max(axis=1, keepdims=True))
            gradient = x.T @ (odds / odds.sum(axis=1, keepdims=True) - truth[batch])
            squares[used] += (gradient**2).sum(axis=1, keepdims=True)
            step = rate / np.sqrt(squares[used])
            moved = weights[used] - step * gradient
            weights[used] = np.sign(moved) * np.maximum(abs(moved) - step * SHRINKAGE, 0)
    return dict(zip(names, weights, strict=True))


def scores_of(weights: Weights, texts: Sequence[str], read: Reader = features) -> np.ndarray:
    return np.array([sum(weights[f] for f in read(text) if f in weights) for text in texts])


def packed(weights: Weights) -> bytes:
    """A softmax ignores what a feature adds to every label, so each row starts from 0."""
    rows = {name: np.round((row - row.min()) * STEPS).clip(0, 255) for name, row in weights.items()}
    kept = {name: row.astype(np.uint8).tobytes() for name, row in rows.items() if row.max() > 2}
    return zlib.compress("\n".join(kept).encode() + b"\0" + b"".join(kept.values()), 9)


def train(model: Classifier[Any], data: Path) -> None:
    labels, rng = [each.name.lower() for each in model.labels], random.Random(0)
    examples = list(written(model.name, rng))

    def parts(chosen: list[Example]) -> tuple[list[str], np.ndarray]:
        truth = np.eye(len(labels), dtype=np.float32)[[labels.index(e.label) for e in chosen]]
        return [each.text for each in chosen], truth

    texts, truth = parts([each for each in examples if not is_left_out(each)])
    teacher = Teacher(TEACHERS.get(model.name, "all-MiniLM-L6-v2"), len(labels))
    teacher.learn(texts, truth, [1.0] * len(texts))
    seen = sorted(set(real(model.name, data)))
    most = MOST_REAL if model.name not in TEACHERS else MOST_REAL * 2 // 5
    taught = sorted(rng.sample(seen, min(len(seen), most)), key=len)
    taught += teacher.make_up(texts, [1.0] * len(texts))[:: 4 if model.name in TEACHERS else 1]
    taught += [each.format(w) for each in FRAMES[model.name] for w in teacher.common_words()]
    opinions = teacher.label(taught) ** SHARPNESS
    opinions /= opinions.sum(axis=1, keepdims=True)
    weights = fit([*texts, *texts, *taught], np.concatenate([truth, truth, opinions]))

    unseen, right = parts(list({e.origin: e for e in examples if is_left_out(e)}.values()))
    for name, scores in (
        ("the teacher", teacher.label(unseen)),
        ("untaught", scores_of(fit(texts, truth), unseen)),
        ("taught", scores_of(weights, unseen)),
    ):
        accuracy = np.mean(scores.argmax(axis=1) == right.argmax(axis=1))
        print(f"{model.name}, {name}: {accuracy:.3f} of {len(unseen)} phrases left out")
    Path(str(model.file)).write_bytes(packed(weights))


def is_left_out(example: Example) -> bool:
    return zlib.crc32(example.origin.encode()) % FOLDS == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("models", nargs="*", default=list(MODELS))
    options = parser.parse_args()
    for name in options.models:
        train(MODELS[name], options.data)


if __name__ == "__main__":
    main()
