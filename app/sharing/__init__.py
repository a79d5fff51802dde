"""Packed links, and the store of short ones."""
