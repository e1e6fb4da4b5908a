"""The folder on disk, its settings and its store; runs the stages."""
