"""Powers and weapons."""
