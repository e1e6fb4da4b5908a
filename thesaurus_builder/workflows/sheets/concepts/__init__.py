"""The sheet with a row per concept, which goes out to be edited and comes back as a decision."""
