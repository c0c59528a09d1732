"""Scripts, and the checks in them."""
