"""Preparation shared by both model families: names, ratios, promoters, sites and splits."""
