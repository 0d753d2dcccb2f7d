"""Problems that are written in Python."""
