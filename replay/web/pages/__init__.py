"""The pages for adding logs and browsing games."""
