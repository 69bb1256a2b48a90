"""Fits the sentence network, and reports how it does in cross-validation split by source.

    python training/support.py --data DIR [--measure-only]

Needs torch and scikit-learn.
DIR holds ragtruth/ (runs.jsonl, labels.json), modern/ and wild/ (agents' runs).
"""

import argparse
from itertools import count
from pathlib import Path
from statistics import mean
from typing import NamedTuple
from zlib import crc32

import numpy as np
import torch
from scipy.linalg import block_diag
from sklearn.metrics import precision_score, recall_score, roc_auc_score
from support_data import Example, gather
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, relu, softplus

from firsthand.support import DOUBTFUL, THRESHOLD, Support, evidence, risk, together
from firsthand.support.message import overlaps
from firsthand.support.network import Network
from firsthand.text.lexicon import lexicon

OUTPUT = Path(__file__).parents[1] / "src/firsthand/support/weights.npz"
NATURAL = ("summary", "qa", "data2txt")
FRONTIER = tuple(f"frontier {task}" for task in NATURAL)
UNFITTED = ("written", *FRONTIER)
TALK = ("talk", "chatted")
SYNTHETIC = {"edited": 1, "cut": 2, "flipped": 3, "terse": 1, "planted": 4}
"""Which correction to the output each gets, so that it teaches features and not its prior.
The first correction is shipped, for brief messages."""
WEIGHTS = {
    "edited": 0.8,
    "cut": 0.3,
    "flipped": 0.6,
    "talk": 0.5,
    "terse": 0.7,
    "planted": 0.5,
    "buried": 0.3,
}
EDIT_PRIOR = -1.3
"""Nearly half of the brief examples are wrong. Real messages are wrong less often: log odds."""
FOLDS, MEMBERS, EPOCHS, BATCH, WIDTH = 4, 3, 10, 40, 32
RATE, DECAY, DROPOUT = 6e-3, 0.3, 0.1
VECTOR_GAIN, VECTOR_DROPOUT = 3.0, 0.15
WORD_LOSS, MESSAGE_LOSS = 0.2, 0.5


class Batch(NamedTuple):
    """Several messages end to end. Up to `message`, each has a row for each word."""

    features: Tensor
    rows: Tensor
    missing: Tensor
    wrong: Tensor
    conflict: Tensor
    phrase: Tensor
    sentence: Tensor
    message: Tensor
    owner: Tensor
    """Each sentence's message."""
    kind: Tensor
    weight: Tensor


def collate(examples: list[Example], turn: int) -> Batch:
    def joined(arrays: list[np.ndarray]) -> Tensor:
        return torch.from_numpy(np.concatenate(arrays))

    def numbered(groups: list[np.ndarray]) -> Tensor:
        offsets = np.cumsum([0, *(group[-1] + 1 for group in groups)])
        return joined([group + offset for group, offset in zip(groups, offsets, strict=False)])

    seen = [example.examined for example in examples]
    # Talk must pass whether it is brief or not, so it takes both corrections in turn.
    kinds = [turn % 2 if e.task in TALK else SYNTHETIC.get(e.task, 0) for e in examples]
    return Batch(
        features=joined([one.features for one in seen]),
        rows=joined([one.rows for one in seen]),
        missing=joined([one.missing for one in seen]),
        wrong=joined([example.wrong for example in examples]).float(),
        conflict=joined([example.conflict for example in examples]).float(),
        phrase=numbered([one.phrase for one in seen]),
        sentence=numbered([one.sentence for one in seen]),
        message=numbered([0 * one.sentence for one in seen]),
        owner=numbered([np.zeros(one.sentence[-1] + 1, np.int64) for one in seen]),
        kind=torch.tensor(kinds),
        weight=torch.tensor([WEIGHTS.get(example.task, 1.0) for example in examples]),
    )


def sums(values: Tensor, groups: Tensor) -> Tensor:
    return values.new_zeros((int(groups[-1]) + 1, *values.shape[1:])).index_add(0, groups, values)


class Model(nn.Module):
    """`firsthand.support.network.Network`, as it is while it learns."""

    def __init__(self, features: Tensor) -> None:
        super().__init__()
        self.centre, self.spread = features.mean(0), features.std(0).clamp(min=0.15)
        self.vectors = torch.from_numpy(lexicon().vectors(np.arange(len(lexicon())))) * VECTOR_GAIN
        self.first = nn.Linear(features.shape[1], WIDTH)
        self.meaning = nn.Linear(self.vectors.shape[1], WIDTH, bias=False)
        self.new_meaning = nn.Linear(self.vectors.shape[1], WIDTH, bias=False)
        self.second = nn.Linear(WIDTH, WIDTH)
        self.contexts = nn.ModuleList(nn.Linear(WIDTH, WIDTH, bias=False) for _ in range(3))
        self.outputs = nn.Linear(WIDTH, 3)
        self.corrections = nn.Linear(WIDTH, max(SYNTHETIC.values()))
        self.outputs.bias.data = torch.tensor([-4.0, -4.0, 0.0])

    def loss(self, batch: Batch) -> Tensor:
        rows = batch.rows * (torch.rand(len(batch.rows)) > VECTOR_DROPOUT)
        first = self.first((batch.features - self.centre) / self.spread)
        vectors = self.vectors[rows]
        new = self.new_meaning(vectors) * batch.missing[:, None]
        first = relu(first + self.meaning(vectors) + new)
        first = first * ((torch.rand(first.shape) > DROPOUT) / (1 - DROPOUT))
        second = self.second(first)
        for layer, groups in zip(
            self.contexts, (batch.phrase, batch.sentence, batch.message), strict=True
        ):
            means = sums(first, groups) / torch.bincount(groups)[:, None]
            second = second + layer(means).index_select(0, groups)
        second = relu(second)
        hazard, words, conflicts = self.outputs(second).T
        corrections = nn.functional.pad(self.corrections(second), (1, 0))
        correction = corrections.gather(1, batch.kind[batch.message, None])[:, 0]
        sentences = (sums((hazard + correction).clamp(max=15).exp(), batch.sentence) + 1e-9).log()
        surprise = sums(softplus(sentences), batch.owner).clamp(min=1e-6)
        messages = surprise + torch.log(-torch.expm1(-surprise))  # the log odds of `risk`
        weight, wrong_words = batch.weight[batch.message], sums(batch.wrong, batch.sentence)
        terms = (
            (words + correction, batch.wrong, WORD_LOSS * weight),
            (
                conflicts,
                batch.conflict,
                weight * batch.wrong / wrong_words[batch.sentence].clamp(min=1),
            ),
            (sentences, wrong_words, batch.weight[batch.owner]),
            (messages, sums(batch.wrong, batch.message), MESSAGE_LOSS * batch.weight),
        )
        return sum(
            binary_cross_entropy_with_logits(odds, truth.clamp(max=1), share, reduction="sum")
            for odds, truth, share in terms
        )

    @torch.no_grad()
    def export(self) -> Network:
        scaled = self.first.weight / self.spread
        arrays = (
            scaled.T,
            self.meaning.weight.T * VECTOR_GAIN,
            self.new_meaning.weight.T * VECTOR_GAIN,
            self.first.bias - scaled @ self.centre,
            torch.stack([layer.weight.T for layer in (self.second, *self.contexts)]),
            self.second.bias,
            torch.cat((self.outputs.weight, self.corrections.weight[:1])).T,
            torch.cat((self.outputs.bias, self.corrections.bias[:1] + EDIT_PRIOR)),
        )
        return Network(*(array.detach().contiguous().numpy() for array in arrays))


def fit(examples: list[Example]) -> Network:
    """Several networks side by side, as one wide network that gives the mean of their outputs."""
    members = Network(*zip(*(fit_one(examples, seed) for seed in range(MEMBERS)), strict=True))
    return Network(
        from_features=np.hstack(members.from_features),
        from_vector=np.hstack(members.from_vector),
        from_new_vector=np.hstack(members.from_new_vector),
        first_bias=np.hstack(members.first_bias),
        from_contexts=np.stack(
            [block_diag(*one) for one in zip(*members.from_contexts, strict=True)]
        ),
        second_bias=np.hstack(members.second_bias),
        outputs=np.vstack(members.outputs) / MEMBERS,
        output_bias=np.mean(members.output_bias, axis=0),
    )


def fit_one(examples: list[Example], seed: int) -> Network:
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    fitted = [example for example in examples if example.task not in UNFITTED]
    fitted += [example for example in fitted if example.task in NATURAL]  # They count twice.
    mixed = [fitted[n] for n in rng.permutation(len(fitted))]
    turns = count()
    batches = [collate(mixed[at : at + BATCH], next(turns)) for at in range(0, len(mixed), BATCH)]
    model = Model(torch.cat([batch.features for batch in batches]))
    optimiser = torch.optim.AdamW(model.parameters(), RATE, weight_decay=DECAY, fused=True)
    steps = EPOCHS * len(batches)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, steps, pct_start=0.15)
    for _ in range(EPOCHS):
        for number in rng.permutation(len(batches)):
            optimiser.zero_grad()
            (model.loss(batches[number]) / BATCH).backward()
            optimiser.step()
            schedule.step()
    return model.export()


class Outcome(NamedTuple):
    example: Example
    supports: list[Support]

    @property
    def wrong(self) -> bool:
        return bool(self.example.labels)

    @property
    def findings(self) -> list[Support]:
        sure = [support for support in self.supports if support.probability >= THRESHOLD]
        return sure or [
            self.supports[at] for at in together([s.probability for s in self.supports])
        ]

    @property
    def risk(self) -> float:
        return risk(support.probability for support in self.supports)


def cross_validate(examples: list[Example]) -> list[Outcome]:
    """Each example's outcome under a network that never saw its source."""
    outcomes = []
    for fold in range(FOLDS):
        held = [crc32(example.group.encode()) % FOLDS == fold for example in examples]
        network = fit([e for e, out in zip(examples, held, strict=True) if not out])
        for example in (e for e, out in zip(examples, held, strict=True) if out):
            scores = network.score(example.examined)
            outcomes.append(
                Outcome(
                    example,
                    evidence.supports(example.spans, example.parts, example.examined, scores),
                )
            )
    return outcomes


def calibration_error(truth: list[bool], probabilities: list[float]) -> float:
    """The mean gap between probability and frequency, over ten bins of equal width."""
    bins = (np.array(probabilities) * 10).astype(int)
    return abs(np.bincount(bins, np.array(probabilities) - truth)).sum() / len(bins)


def span_f1(outcomes: list[Outcome]) -> float:
    """F1 over characters."""
    both = total = 0
    for outcome in outcomes:
        marked = {at for label in outcome.example.labels for at in range(label.start, label.end)}
        doubted = (one for one in outcome.supports if one.probability >= DOUBTFUL[0])
        found = {at for support in doubted for at in range(*support.span)}
        both, total = both + len(marked & found), total + len(marked) + len(found)
    return 2 * both / total


def figures(outcomes: list[Outcome]) -> dict[str, float]:
    def of(*tasks: str) -> list[Outcome]:
        return [outcome for outcome in outcomes if outcome.example.task in tasks]

    def columns(*tasks: str) -> tuple[tuple[bool, ...], tuple[bool, ...], tuple[float, ...]]:
        return zip(*((o.wrong, bool(o.findings), o.risk) for o in of(*tasks)), strict=True)

    truth, flagged, risks = columns(*NATURAL)
    found = {
        "precision": precision_score(truth, flagged),
        "recall": recall_score(truth, flagged),
        "calibration error, runs": calibration_error(truth, risks),
    }
    sentences = [
        (overlaps((one.start, one.end), [label[:2] for label in o.example.labels]), one.probability)
        for o in of(*NATURAL)
        for one in o.supports
    ]
    found["calibration error, sentences"] = calibration_error(*zip(*sentences, strict=True))
    found["AUROC, sentences"] = roc_auc_score(*zip(*sentences, strict=True))
    found["precision, sentences"] = mean(wrong for wrong, p in sentences if p >= THRESHOLD)
    found["span F1, doubts included"] = span_f1(of(*NATURAL))
    for task in (*NATURAL, *FRONTIER, "edited", "written", "terse"):
        truth, flagged, risks = columns(task)
        found[f"{task}: AUROC"] = roc_auc_score(truth, risks)
        found[f"{task}: precision"] = precision_score(truth, flagged, zero_division=0)
        found[f"{task}: recall"] = recall_score(truth, flagged)
    truth, flagged, _ = columns(*FRONTIER)
    found["frontier: precision"] = precision_score(truth, flagged)
    found["frontier: recall"] = recall_score(truth, flagged)
    found["frontier: AUROC, mean"] = mean(found[f"{task}: AUROC"] for task in FRONTIER)
    found["AUROC, mean of the tasks"] = mean(found[f"{task}: AUROC"] for task in NATURAL)
    found["agents' talk flagged"] = mean(bool(outcome.findings) for outcome in of("talk"))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--measure-only", action="store_true", help="leave the weights as they are")
    options = parser.parse_args()
    torch.set_num_threads(1)
    examples = gather(options.data)
    if not options.measure_only:
        np.savez(OUTPUT, **fit(examples)._asdict())
    for name, value in figures(cross_validate(examples)).items():
        print(f"{name:<40}{value:.3f}")


if __name__ == "__main__":
    main()
