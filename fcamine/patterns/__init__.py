"""Design patterns and the user's own queries, matched against the facts."""
