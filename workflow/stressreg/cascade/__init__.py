"""Modules, three-layer cascades and one small network per gene."""
