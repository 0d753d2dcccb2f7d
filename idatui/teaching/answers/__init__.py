"""Parses a student's answer: a tokenizer, a line grammar, and a builder."""
