"""The scheme study, phrases and cohesion trees of a project."""
