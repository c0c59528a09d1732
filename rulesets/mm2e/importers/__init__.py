"""Characters from stat blocks."""
