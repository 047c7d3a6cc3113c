"""Plays a player against a clock, in a process of its own that can be killed.

`player` is this side, and `worker` the other. The worker is a fork, since only that is sure to be
the same player: a fresh interpreter would import it again, and students' files share their names.
"""
