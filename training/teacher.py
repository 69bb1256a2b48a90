"""A fine-tuned sentence transformer (Apache-2.0) that labels made-up sentences for a small model.

The examples hold a few thousand words. Splicing them and swapping words for their neighbours shows
the small model many more, each labelled by a model that knows what they mean.
"""

import random
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from firsthand.boundary.phrases import plain_words
from firsthand.text.english import FUNCTION_WORDS
from firsthand.text.lexicon import lexicon

STEPS, BATCH = 640, 32
TUNED_LAYERS = 6
MADE_UP = 80_000
MAX_WORDS = 15
COMMON_TOKENS = 20_000


class Teacher(torch.nn.Module):
    longest = 28

    def __init__(self, model: str, outputs: int, seed: int = 0) -> None:
        super().__init__()
        torch.manual_seed(seed)
        self.seed = seed
        self.tokeniser = AutoTokenizer.from_pretrained(f"sentence-transformers/{model}")
        self.encoder = AutoModel.from_pretrained(f"sentence-transformers/{model}")
        self.encoder.requires_grad_(False)
        self.encoder.encoder.layer[-TUNED_LAYERS:].requires_grad_(True)
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, outputs)

    def plain(self, text: str) -> str:
        return " ".join(plain_words(text))

    def forward(self, texts: Sequence[str]) -> torch.Tensor:
        return self.head(self.encode(texts))

    def encode(self, texts: Sequence[str]) -> torch.Tensor:
        plain = [self.plain(text) for text in texts]
        batch = self.tokeniser(
            plain, padding=True, truncation=True, max_length=self.longest, return_tensors="pt"
        )
        mask = batch["attention_mask"][..., None]
        with torch.autocast("cpu", torch.bfloat16):
            states = self.encoder(**batch).last_hidden_state
        return (states.float() * mask).sum(1) / mask.sum(1)

    def learn(self, texts: Sequence[str], labels: np.ndarray, weights: Sequence[float]) -> None:
        """Fine-tune on examples drawn by weight. A label of NaN is unknown."""
        rng = random.Random(self.seed)
        drawn = rng.choices(range(len(texts)), weights, k=STEPS * BATCH)
        # Batches of like length need little padding; the noise keeps their sources mixed.
        drawn.sort(key=lambda index: len(texts[index]) * rng.uniform(0.7, 1.3))
        batches = [drawn[start : start + BATCH] for start in range(0, len(drawn), BATCH)]
        rng.shuffle(batches)
        groups = [
            {"params": self.encoder.parameters()},
            {"params": self.head.parameters(), "lr": 2e-3},
        ]
        optimiser = torch.optim.AdamW(groups, lr=8e-5, fused=True)
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda step: min((step + 1) / 30, 1 - step / STEPS)
        )
        self.train()
        for batch in batches:
            wanted = torch.tensor(labels[batch], dtype=torch.float32) * 0.98 + 0.01
            known = ~wanted.isnan()
            logits = self([texts[index] for index in batch])
            optimiser.zero_grad()
            torch.nn.BCEWithLogitsLoss()(logits[known], wanted[known]).backward()
            optimiser.step()
            schedule.step()
        self.eval()
        self.encoder.bfloat16()

    @torch.no_grad()
    def label(self, texts: Sequence[str]) -> np.ndarray:
        batches = (texts[start : start + 128] for start in range(0, len(texts), 128))
        return torch.cat([self(batch) for batch in batches]).sigmoid().numpy()

    def common_words(self) -> list[str]:
        tokens = self.tokeniser.convert_ids_to_tokens(range(COMMON_TOKENS))
        return [t for t in tokens if len(t) > 3 and t.isalpha() and t not in FUNCTION_WORDS]

    def make_up(self, texts: Sequence[str], weights: Sequence[float]) -> list[str]:
        """New sentences, shortest first: two spliced at a shared word, with some words swapped."""
        rng, table = random.Random(self.seed), lexicon()
        common = self.common_words()
        vectors = table.vectors(np.array([table.row(word) for word in common]))

        @cache
        def neighbours(word: str) -> list[str]:
            if word in FUNCTION_WORDS or not table.row(word):
                return [word]
            return [common[index] for index in np.argsort(vectors @ -table.embed(word))[:60]]

        drawn = [plain_words(text)[:MAX_WORDS] for text in rng.choices(texts, weights, k=MADE_UP)]
        endings = defaultdict(list)
        for words in drawn:
            for at in range(1, len(words) - 1):
                endings[words[at]].append(words[at:])
        made = set()
        for words in drawn:
            joints = [at for at in range(1, len(words) - 1) if len(endings[words[at]]) > 20]
            if joints and rng.random() < 0.6:
                at = rng.choice(joints)
                words = (words[:at] + rng.choice(endings[words[at]]))[:MAX_WORDS]
            made.add(
                " ".join(rng.choice(neighbours(w)) if rng.random() < 0.25 else w for w in words)
            )
        return sorted(made, key=lambda text: (len(self.tokeniser.tokenize(text)), text))
