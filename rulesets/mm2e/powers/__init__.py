"""Powers, feats and skills."""
