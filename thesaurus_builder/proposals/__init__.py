"""Typed links with confidence and evidence, and the draft that they add up to."""
