"""IDA*, and the depth-limited searches that share its loop."""
