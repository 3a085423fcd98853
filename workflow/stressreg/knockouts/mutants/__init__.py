"""The mutants that a study measured, against its wild type."""
