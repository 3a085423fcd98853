"""`cistrans`: responses from promoter sequence, plus a residual for each gene."""
