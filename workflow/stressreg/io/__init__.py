"""Readers and writers: files in, labelled tables out."""
