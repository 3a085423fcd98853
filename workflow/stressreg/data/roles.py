"""What a split can make of a cell."""

UNUSED, TRAINING, VALIDATION, TEST = range(4)
