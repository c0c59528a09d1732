"""Branches, replays and the difference between two fights."""
