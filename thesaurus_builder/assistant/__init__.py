"""Talking to a language model of the user's own: where it is, what it is asked, what it said."""
