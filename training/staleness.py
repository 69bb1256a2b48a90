"""Fits the models of `firsthand.boundary.fitted`, and prints held-out figures.

    python training/staleness.py --data DIR

It needs scikit-learn, PyTorch and transformers, and about half an hour of one core. DIR holds
`boundary/train/` (EverGreenQA and UQ-NLG's TriviaQA), `ragtruth/` and `tau/`, all under the MIT
licence. The other examples are model-written, in `questions/`. A fifth of the templates, questions
and runs is held out from every fit, and gives the figures.
"""

import argparse
import csv
import json
import multiprocessing
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import staleness_student
from question_templates import expand
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from teacher import Teacher

from firsthand.boundary.assessment import CHANGES, PARTICULAR
from firsthand.boundary.fitted import WEIGHTS, Word, describe, features, score
from firsthand.boundary.phrases import plain_words
from firsthand.text.sentences import split

WRITTEN_IN = 2025
"""The year that the examples take for the present."""
NATURAL_ROWS = 1930
"""The later rows of EverGreenQA's training split repeat a few synthetic patterns."""
MADE_UP_WEIGHT = 0.25
KINDS = {"changing": True, "lasting": False, "tasks": False, "particular": None}
"""Each file of templates, and whether its answers change."""
THRESHOLDS = {"changes": CHANGES, "particular": PARTICULAR}


class Example(NamedTuple):
    text: str
    source: str
    group: str
    weight: float
    changes: bool | None
    """None leaves it out of that fit."""
    particular: bool

    @property
    def held_out(self) -> bool:
        return zlib.crc32(self.group.encode()) % 5 == 0


def written() -> Iterator[Example]:
    for kind, changes in KINDS.items():
        for template, texts in expand(kind):
            source = "templates" if len(texts) > 1 else "single sentences"
            # Particular matters are rare among the examples and common in agents' runs.
            weight = (6 if kind == "particular" else 1.4) / len(texts) ** 0.5
            weight *= 1.4 if len(texts) == 1 else 1
            for text in texts:
                yield Example(text, source, template, weight, changes, kind == "particular")


def public_questions(train: Path) -> Iterator[Example]:
    with (train / "evergreenqa.csv").open(encoding="utf-8") as file:
        for number, row in enumerate(csv.DictReader(file)):
            text, changes = row["question"], row["changes"] == "1"
            if number < NATURAL_ROWS:
                yield Example(text, "EverGreenQA", text, 2 if changes else 1.5, changes, False)
            else:
                yield Example(text, "EverGreenQA, synthetic", text, 0.25, changes, False)
    for row in records(train / "triviaqa_samples.jsonl"):
        yield Example(row["question"], "TriviaQA", row["id"], 0.5, False, False)


def agents_sentences(data: Path) -> Iterator[Example]:
    """Real prose, labelled by its task: a shop or a booking is particular, a web query is not."""
    for run in records(data / "ragtruth" / "runs.jsonl"):
        task, answer = run["messages"][0]["content"], run["messages"][-1]["content"]
        if not task.startswith("Summarize"):
            particular = task.startswith("Write an overview")
            for text in sentences(answer)[1:4]:
                yield Example(text, "RAGTruth", run["id"].split("-")[0], 0.3, None, particular)
    for run in records(data / "tau" / "runs.jsonl"):
        said = (m["content"] or "" for m in run["messages"] if m["role"] in {"user", "assistant"})
        valued = [text for text in sentences("\n".join(said)) if any(map(str.isdigit, text))]
        for text in valued[::4]:
            yield Example(text, "tau-bench", run["id"], 0.3, None, True)


def records(path: Path) -> list[dict]:
    with path.open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def sentences(text: str) -> list[str]:
    """The sentences of five words or more, other than those about the passages given."""
    found = (text[start:end] for start, end in split(text))
    return [each for each in found if len(plain_words(each)) >= 5 and "passage" not in each.lower()]


def matrix(sentences: list[list[Word]]) -> tuple[list[str], sparse.csr_matrix]:
    """The names of the features that occur twice, and their columns followed by the dense ones."""
    described = list(map(features, sentences))
    counts = Counter(name for names, _, _ in described for name in names)
    vectoriser = DictVectorizer()
    named = vectoriser.fit_transform(
        {name: scale for name in names if counts[name] > 1} for names, scale, _ in described
    )
    dense = np.array([meaning for _, _, meaning in described])
    return vectoriser.feature_names_, sparse.csr_matrix(sparse.hstack([named, dense]))


def labels_of(rows: list[Example]) -> np.ndarray:
    """One column for each output, with NaN where the label is unknown."""
    return np.array([(row.changes, row.particular) for row in rows], dtype=float)


def taught(
    rows: list[Example], *, seed: int = 0, unsure: bool = False
) -> tuple[list[str], np.ndarray]:
    """Made-up sentences with a teacher's probabilities: all, or those `score` is unsure of."""
    texts, weights = [row.text for row in rows], [row.weight for row in rows]
    teacher = Teacher("all-mpnet-base-v2", len(THRESHOLDS), seed)
    teacher.learn(texts, labels_of(rows), weights)
    made_up = teacher.make_up(texts, weights)
    if unsure:
        made_up = [t for t in made_up if 0.25 < score(t.split(), WRITTEN_IN).changes < 0.93]
    return made_up, teacher.label(made_up)


def fit(columns: sparse.csr_matrix, labels: np.ndarray, weights: np.ndarray) -> LogisticRegression:
    """Fit to probabilities, by counting each row as a yes and as a no in proportion."""
    shares = np.concatenate([labels * weights, (1 - labels) * weights])
    used = np.flatnonzero(shares > 0)
    rows, is_yes = used % len(labels), used < len(labels)
    return LogisticRegression(C=3, max_iter=400).fit(columns[rows], is_yes, shares[used])


def report(head: str, rows: list[Example], scores: np.ndarray) -> None:
    for source in sorted({row.source for row in rows}):
        chosen = [row.source == source and getattr(row, head) is not None for row in rows]
        truth = np.array([bool(getattr(row, head)) for row in rows])[chosen]
        flagged = scores[chosen] >= THRESHOLDS[head]
        figures = {}
        if not truth.all():
            figures["false alarms"] = flagged[~truth].mean()
        if truth.any():
            figures["recall"] = flagged[truth].mean()
        if len(figures) == 2:
            figures["AUROC"] = roc_auc_score(truth, scores[chosen])
        if figures:
            print(f"{head:11}{source:17}", *(f"{k} {value:.3f} " for k, value in figures.items()))


def fit_all(rows: list[Example], made_up: list[str], opinions: np.ndarray) -> None:
    """Fit the linear model and the networks to the examples and the teacher's opinions."""
    sentences = [describe(plain_words(t), WRITTEN_IN) for t in [r.text for r in rows] + made_up]
    labels = np.concatenate([labels_of(rows), opinions])
    own = np.array([row.weight for row in rows])
    names, columns = matrix(sentences)
    weights = np.append(own, [MADE_UP_WEIGHT] * len(made_up))
    save(names, [fit(columns, wanted, weights) for wanted in labels.T])
    # The networks would learn the examples by heart if they met them as often.
    weights = np.append(own, [1.0] * len(made_up)) * ~np.isnan(labels[:, 0])
    staleness_student.fit(sentences, labels[:, 0], weights)


def measure(held_out: list[Example]) -> None:
    scores = np.array([score(plain_words(row.text), WRITTEN_IN) for row in held_out])
    for head, column in zip(THRESHOLDS, scores.T, strict=True):
        report(head, held_out, column)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    rows = [*written(), *public_questions(data / "boundary" / "train"), *agents_sentences(data)]
    fitted = [row for row in rows if not row.held_out]
    made_up, opinions = taught(fitted)
    fit_all(fitted, made_up, opinions)
    hard, second_opinions = taught(fitted, seed=1, unsure=True)
    fit_all(fitted, made_up + hard, np.concatenate([opinions, second_opinions]))
    # Scoring keeps the first weights that it loads, so the last are measured in a new process.
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        pool.apply(measure, ([row for row in rows if row.held_out],))


def save(names: list[str], models: list[LogisticRegression]) -> None:
    weights = np.stack([model.coef_[0] for model in models], axis=1)
    # Most features barely matter, and each one costs time to load.
    kept = np.flatnonzero(np.abs(weights[: len(names)]).max(axis=1) >= 0.1)
    np.savez_compressed(
        WEIGHTS,
        names=np.frombuffer("\n".join(names[index] for index in kept).encode(), np.uint8),
        sparse=weights[kept].astype(np.float16),
        dense=weights[len(names) :].astype(np.float16),
        bias=np.array([model.intercept_[0] for model in models]),
    )
    print(f"{len(kept):,} features, {WEIGHTS.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
