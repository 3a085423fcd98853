"""What the loss or excess of a TF would do, and how well that agrees with measured mutants."""
