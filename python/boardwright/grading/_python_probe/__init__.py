"""The child process that holds a Python submission. It mirrors the Java probe."""
