"""Plays each failure that the guards exist to stop, without its guard and with it."""

from firsthand.demos.playing import play
from firsthand.demos.stories import DEMOS

__all__ = ["DEMOS", "play"]
