"""The checker: whether a deed, put into words, is what a request asks for, and what kind of message that is."""
