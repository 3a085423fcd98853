"""The models against which the networks are judged."""
