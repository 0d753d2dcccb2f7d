"""From the submissions of a class to a status, a score and feedback for each student."""
