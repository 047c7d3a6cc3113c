"""Judges a game for two, turn by turn, against the game that referees.

`match` plays lines and tries moves of both kinds, and `shrink` cuts a disagreement down. They know
a game only as a `Referee`. Chess has its own, with prepared lines. A `TurnGame`'s is in
`own_referee`, `survey` finds its lines, and `own_game` makes an assignment of the two.
"""
