"""From what people type to values: lines, names, dice notation, YAML."""
