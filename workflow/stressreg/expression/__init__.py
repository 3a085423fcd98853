"""Models of expression from promoter sequence and regulator levels, and their baselines."""
