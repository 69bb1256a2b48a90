"""English words: `tokens` cuts and stems, `english` lists closed classes, `lexicon` has meanings.

Only `lexicon` imports NumPy.
"""
