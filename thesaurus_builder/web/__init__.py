"""The review page: routes that call the library, and the scripts that show their answers."""
