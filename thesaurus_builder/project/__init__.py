"""A project's folder: its settings, its inputs and its last build."""
