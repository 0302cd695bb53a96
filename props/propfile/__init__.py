"""The prop file: its schema, its checks, and the bundled props."""
