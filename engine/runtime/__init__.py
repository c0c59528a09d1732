"""Running rules and the clock until someone must be asked."""
