"""A second party to the dice, so that the host cannot foresee a roll. docs/witness.md has the protocol."""
