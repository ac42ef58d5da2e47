"""Guesses at short formulas for the kernel's closed forms. A guess counts only once the kernel confirms it.

`coefficients` proposes formulas, and `conditions` the tests under which they may stand. `covers` chooses
among both by values at sample points, and `writing` prints the result.
"""
