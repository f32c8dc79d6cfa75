"""The model that tells whether a request asks for what a proposed command does."""
