"""One stored log: reading it, adding to it, copying it and showing it."""
