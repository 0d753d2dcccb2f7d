"""Testing of a student's search program. `tester.py` is the entry point."""
