"""A model that reads a request, its history and the screen in one pass. See README.md."""
