"""What a fighter can attack with: powers, weapons, maneuvers, and their dice."""
