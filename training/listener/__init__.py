"""The model that tells what kind of message a user has sent, and which of its words matter."""
