"""What the primary sources of a run say, indexed so that a look-up does not grow with the run."""
