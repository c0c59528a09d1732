"""What games have in common: conditions, modifiers, space and holds."""
