"""Mathematics that several stages share. It needs NumPy alone, so the gene jobs can import it."""
