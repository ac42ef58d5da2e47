"""The sorts of the claim language. Each is the word that an error message uses for it."""

NUMBER = "number"
TRUTH = "truth value"
PLAYER = "player"
COALITION = "coalition"
GAME = "game"
CLAUSE = "clause"  # the `for` of a binder, which is no value
