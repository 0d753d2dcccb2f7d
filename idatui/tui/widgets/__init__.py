"""Widgets. Each draws the values that its screen gives it, and starts no job."""
