"""Weapons and powers, and the ranks that they and abilities are rated in."""
