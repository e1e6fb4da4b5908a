"""The jobs that users run. Each loads one snapshot, passes it on and commits once."""
