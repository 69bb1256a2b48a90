"""Judges prose by its words: what the sources support, and what repeats or denies a saying.

A source is cut into `passages`, kept in a `library`. A message and the passages that bear on it
become `codes`, then a `reading` each, then one `alignment`; its `features` go to the `network`.
"""

from firsthand.support.chances import DOUBTFUL, THRESHOLD, revise, risk
from firsthand.support.evidence import Evidence, Support
from firsthand.support.sayings import Sayings

__all__ = ["DOUBTFUL", "THRESHOLD", "Evidence", "Sayings", "Support", "revise", "risk"]
