"""Plays a player against a clock, in a process of its own that can be killed.

`player` is this side, and `worker` the other. This module is empty, so a worker starts fast.
"""
