"""Dialogs. Each returns a value; the app opens them."""
