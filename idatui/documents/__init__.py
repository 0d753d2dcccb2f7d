"""A problem with its settings, and the text file that it is read from."""
