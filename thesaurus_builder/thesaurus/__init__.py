"""Concepts, labels and links as plain typed values, and the rules that they must keep."""
