"""What fighters do, and what comes of it."""
