"""Powers: using them, what they do, and rituals."""
