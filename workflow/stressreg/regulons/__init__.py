"""Evidence of which TF acts on which gene."""
