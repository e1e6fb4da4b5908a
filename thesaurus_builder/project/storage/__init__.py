"""The project's store and cache, and putting files in place safely."""
