"""Characters from Hero Designer's `.hdc` files, 5th and 6th edition."""
