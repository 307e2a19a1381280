"""The `dtref` command. A vendored copy may delete this folder."""
