"""Random fights recorded by an earlier commit, which the working tree must open, show and decide alike."""
