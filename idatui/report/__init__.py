"""Text and JSON formatting of steps and results, shared by the commands and the tracer."""
