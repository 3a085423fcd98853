"""Figures and the report. Everything here reads finished tables and nothing else."""
