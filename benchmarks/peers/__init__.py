"""The comparisons of benchmarks/regulons.py, and the scripts that run in the peers' environment."""
