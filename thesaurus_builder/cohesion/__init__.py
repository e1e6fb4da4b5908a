"""Text models and cohesion trees (Mehler, 2002). The names are his; the formulas are ours."""
