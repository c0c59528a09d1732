"""What only the GM may do."""
