"""Thin handles on stores, fights, seats and campaigns."""
