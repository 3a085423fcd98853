"""`paper_cnn`: the network of Liu et al. 2017."""
