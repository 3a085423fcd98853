"""What ties the package to Snakemake and to the machine."""
