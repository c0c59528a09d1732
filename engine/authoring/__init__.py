"""What a game is written with: the ruleset, the scene, actions, and what a rule may yield."""
