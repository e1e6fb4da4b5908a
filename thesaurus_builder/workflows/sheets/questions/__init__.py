"""The sheet that asks a question in each row: of a term, a link, a definition or a cluster."""
