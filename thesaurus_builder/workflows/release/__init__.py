"""Releases: what they hold, their files and their site."""
