"""What the two neural networks share. Only this, they and `interpret` know Keras."""
