"""What a trained network says about motifs, regulators and single bases."""
