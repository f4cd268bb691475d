"""The terms in which a part is declared: pieces, bodies and handles, on the board."""
