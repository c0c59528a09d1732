"""What powers, their upgrades and techniques are, as tables. `rules/` puts them to work."""
