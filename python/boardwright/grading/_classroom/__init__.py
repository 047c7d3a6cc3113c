"""A class: its download, its saved grades, and the marks that go back. It knows no game."""
