"""A judge that is a natural language inference model, run on this machine."""

from firsthand.errors import InputError, MissingExtraError

DEFAULT_MODEL = "cross-encoder/nli-deberta-v3-xsmall"


class NliJudge:
    """Runs a cross-encoder from a folder or from Hugging Face, which is fetched on first use."""

    def __init__(self, model: str = DEFAULT_MODEL) -> None:
        try:
            from sentence_transformers import CrossEncoder
        except ImportError as error:
            raise MissingExtraError("The NLI judge", "nli") from error
        self._name = model
        try:
            self._encoder = CrossEncoder(model, max_length=512)
        except (OSError, ValueError) as error:
            cause = str(error).partition("\n")[0]
            raise InputError(f"cannot load the NLI model {model}: {cause}") from error
        labels = {name.lower(): at for at, name in self._encoder.model.config.id2label.items()}
        if "entailment" not in labels:
            raise InputError(f"{model} is no NLI model: none of its labels is 'entailment'")
        self._entailment = labels["entailment"]

    def __str__(self) -> str:
        return self._name

    def __call__(self, sentence: str, evidence: str) -> float:
        """The probability that the evidence does not entail the sentence."""
        pairs = [(evidence, sentence)]
        scores = self._encoder.predict(pairs, apply_softmax=True, show_progress_bar=False)
        return 1 - float(scores[0][self._entailment])
