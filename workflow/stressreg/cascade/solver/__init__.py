"""The compiled solver that fits the cascades' small networks."""
