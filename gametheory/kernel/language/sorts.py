"""The sorts of the claim language. Each is the word that an error message uses for it."""

NUMBER = "number"
TRUTH = "truth value"
PLAYER = "player"
COALITION = "coalition"
GAME = "game"
PAYOFF = "payoff"  # a real for each player
SEQUENCE = "sequence"  # a real for each integer
ORDER = "order"  # of the players in some coalition
INTEGER = "integer"  # only a variable has this sort; the operator "integer" makes a number of it
TABLE = "table"  # the coefficients of an unknown linear value
CLAUSE = "clause"  # the `for` of a binder, or a range in it, which is no value

COMBINATORIAL = (PLAYER, COALITION, ORDER, INTEGER)  # the sorts of what a `for` can bind
FUNCTIONS = (GAME, PAYOFF, SEQUENCE)  # the sorts of what has a real at each argument
