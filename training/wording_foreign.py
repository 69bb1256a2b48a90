"""Fits the readers of German, French, Spanish and Chinese in `firsthand.claims.wording`.

    python training/wording_foreign.py [MODEL ...]

It needs PyTorch, transformers, wordfreq and jieba, and a quarter of an hour of one core for each
model. A multilingual teacher is fine-tuned on the model-written phrases under `phrases/MODEL`. It
labels variations of them, in which words give way to common words that its vectors put close by.
A tenth of the phrases is left out, and measured.
"""

import argparse
import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import jieba
import numpy as np
import torch
from teacher import Teacher
from wordfreq import top_n_list
from wording import SHARPNESS, fit, is_left_out, packed, scores_of
from wording_phrases import Example, written

from firsthand.claims.wording import FOREIGN_MENTIONS, FOREIGN_SPEECH
from firsthand.text.classifier import MARK, Classifier

MODELS = {each.name: each for each in (FOREIGN_SPEECH, FOREIGN_MENTIONS)}
COMMON_WORDS = 9_000
NEIGHBOURS = 25
MADE_UP = 40_000
"""For each language."""
SWAPPED, JOINED = 0.25, 0.2
RATE = 0.05

_CLAUSE = re.compile(r"[^,.;!?，。；！？]+[,.;!?，。；！？]")


class MultilingualTeacher(Teacher):
    longest = 40

    def plain(self, text: str) -> str:
        return text.lower()

    @torch.no_grad()
    def vectors(self, words: Sequence[str]) -> np.ndarray:
        batches = (words[start : start + 512] for start in range(0, len(words), 512))
        return torch.nn.functional.normalize(torch.cat([*map(self.encode, batches)])).numpy()


def variations(teacher: MultilingualTeacher, texts: list[str], language: str) -> Iterator[str]:
    rng = random.Random(0)
    pieces = jieba.lcut if language == "zh" else re.compile(r"\w+|\W").findall
    common = [word for word in top_n_list(language, COMMON_WORDS) if word.isalpha()]
    own = sorted({word for text in texts for word in pieces(text.lower()) if word.isalpha()})
    ranked = np.argsort(-teacher.vectors(own) @ teacher.vectors(common).T)[:, :NEIGHBOURS]
    near = {word: [common[at] for at in row] for word, row in zip(own, ranked, strict=True)}
    asides = [each for text in texts for each in _CLAUSE.findall(text) if MARK not in each]
    for text in rng.choices(texts, k=MADE_UP):
        parts = rng.sample([text, rng.choice(asides)], 2) if rng.random() < JOINED else [text]
        words = pieces(" ".join(parts).lower())
        yield "".join(rng.choice(near.get(w, [w])) if rng.random() < SWAPPED else w for w in words)


def train(model: Classifier[Any]) -> None:
    labels, rng = [each.name.lower() for each in model.labels], random.Random(0)
    examples = list(written(model.name, rng))
    kept = [each for each in examples if not is_left_out(each)]

    def parts(chosen: list[Example]) -> tuple[list[str], np.ndarray]:
        truth = np.eye(len(labels), dtype=np.float32)[[labels.index(e.label) for e in chosen]]
        return [each.text for each in chosen], truth

    texts, truth = parts(kept)
    teacher = MultilingualTeacher("paraphrase-multilingual-MiniLM-L12-v2", len(labels))
    made = {
        text
        for language in sorted({each.language for each in kept})
        for text in variations(teacher, [e.text for e in kept if e.language == language], language)
    }
    taught = sorted(made, key=lambda text: (len(teacher.tokeniser.tokenize(text)), text))
    teacher.learn(texts, truth, [1.0] * len(texts))
    opinions = teacher.label(taught) ** SHARPNESS
    opinions /= opinions.sum(axis=1, keepdims=True)

    def student(texts: list[str], truth: np.ndarray) -> dict[str, np.ndarray]:
        wanted = np.concatenate([truth, truth, opinions])
        return fit([*texts, *texts, *taught], wanted, model.read, RATE)

    unseen, right = parts(list({e.origin: e for e in examples if is_left_out(e)}.values()))
    for name, scores in (
        ("the teacher", teacher.label(unseen)),
        ("untaught", scores_of(fit(texts, truth, model.read), unseen, model.read)),
        ("taught", scores_of(student(texts, truth), unseen, model.read)),
    ):
        accuracy = np.mean(scores.argmax(axis=1) == right.argmax(axis=1))
        print(f"{model.name}, {name}: {accuracy:.3f} of {len(unseen)} phrases left out")
    Path(str(model.file)).write_bytes(packed(student(*parts(examples))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("models", nargs="*", default=list(MODELS))
    for name in parser.parse_args().models:
        train(MODELS[name])


if __name__ == "__main__":
    main()
