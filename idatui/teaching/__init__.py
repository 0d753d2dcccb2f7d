"""Exercise generation, grading and practice questions."""
