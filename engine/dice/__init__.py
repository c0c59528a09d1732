"""Where a roll gets its faces: from the chain of keys, or from the table."""
