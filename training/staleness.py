"""Fits the model in `firsthand.boundary.fitted`, and prints its cross-validated figures.

    python training/staleness.py --data DIR

It needs scikit-learn. DIR holds `boundary/train/` (EverGreenQA and UQ-NLG's TriviaQA), `ragtruth/`
and `tau/`, all under the MIT licence. The other examples are model-written, in `questions/`. All
the fillings of one template, and all the sentences of one run, stay in one fold.
"""

import argparse
import csv
import json
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from question_templates import expand
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from firsthand.boundary.assessment import CHANGES, PARTICULAR
from firsthand.boundary.fitted import WEIGHTS, features
from firsthand.boundary.phrases import plain_words
from firsthand.claims.sentences import split

WRITTEN_IN = 2025
"""The year that the examples take for the present."""
FOLDS = 5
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


def written() -> Iterator[Example]:
    for kind, changes in KINDS.items():
        for template, texts in expand(kind):
            source = "templates" if len(texts) > 1 else "single sentences"
            # Particular matters are rare among the examples and common in agents' runs.
            weight = (8 if kind == "particular" else 2) / len(texts) ** 0.5
            for text in texts:
                yield Example(text, source, template, weight, changes, kind == "particular")


def public_questions(train: Path) -> Iterator[Example]:
    with (train / "evergreenqa.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            text = row["question"]
            yield Example(text, "EverGreenQA", text, 1, row["changes"] == "1", False)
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


def matrix(rows: list[Example]) -> tuple[list[str], sparse.csr_matrix]:
    """The names of the features that occur twice, and their columns followed by the dense ones."""
    described = [features(plain_words(row.text), WRITTEN_IN) for row in rows]
    counts = Counter(name for names, _, _ in described for name in names)
    vectoriser = DictVectorizer()
    named = vectoriser.fit_transform(
        {name: scale for name in names if counts[name] > 1} for names, scale, _ in described
    )
    dense = np.array([meaning for _, _, meaning in described])
    return vectoriser.feature_names_, sparse.csr_matrix(sparse.hstack([named, dense]))


def fit(head: str, rows: list[Example], columns: sparse.csr_matrix) -> LogisticRegression:
    """Print one output's figures by cross-validation, then fit it on everything."""
    used = [index for index, row in enumerate(rows) if getattr(row, head) is not None]
    rows, columns = [rows[index] for index in used], columns[used]
    labels = np.array([getattr(row, head) for row in rows])
    weights = np.array([row.weight for row in rows])
    folds = np.array([zlib.crc32(row.group.encode()) % FOLDS for row in rows])
    sources = np.array([row.source for row in rows])

    def fitted_on(chosen: np.ndarray) -> LogisticRegression:
        model = LogisticRegression(
            C=3, solver="liblinear", dual=True, max_iter=5000, random_state=0
        )
        return model.fit(columns[chosen], labels[chosen], weights[chosen])

    scores = np.zeros(len(rows))
    for fold in range(FOLDS):
        scores[folds == fold] = fitted_on(folds != fold).predict_proba(columns[folds == fold])[:, 1]
    for source in sorted(set(sources)):
        truth, found = labels[sources == source], scores[sources == source]
        flagged = found >= THRESHOLDS[head]
        figures = {}
        if not truth.all():
            figures["false alarms"] = flagged[~truth].mean()
        if truth.any():
            figures["recall"] = flagged[truth].mean()
        if len(figures) == 2:
            figures["AUROC"] = roc_auc_score(truth, found)
        print(f"{head:11}{source:17}", *(f"{name} {value:.3f} " for name, value in figures.items()))
    return fitted_on(folds >= 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    rows = [*written(), *public_questions(data / "boundary" / "train"), *agents_sentences(data)]
    names, columns = matrix(rows)
    models = [fit(head, rows, columns) for head in THRESHOLDS]
    weights = np.stack([model.coef_[0] for model in models], axis=1)
    # Most features barely matter, and each one costs time to load.
    kept = np.flatnonzero(np.abs(weights[: len(names)]).max(axis=1) >= 0.03)
    np.savez_compressed(
        WEIGHTS,
        names=np.frombuffer("\n".join(names[index] for index in kept).encode(), np.uint8),
        sparse=weights[kept].astype(np.float16),
        dense=weights[len(names) :].astype(np.float16),
        bias=np.array([model.intercept_[0] for model in models]),
    )
    print(f"{len(rows):,} examples, {len(kept):,} features, {WEIGHTS.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
