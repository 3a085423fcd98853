"""The least data with which each analysis says anything, and the most that it takes."""

MIN_CASCADE_SAMPLES = 12  # Leaves three test samples, the fewest that give a correlation.
MIN_SERIES_LENGTH = 3
MIN_CONDITIONS = 3
MIN_STRESSES = 3  # One each for training, validation and the test.
MIN_GENES = 100
MIN_REGULATORS = 3
MAX_REGULATORS = 5_000
