"""Claims about every linear value that meets some axioms. Nothing here knows an axiom by its name or text.

| module | job |
|---|---|
| `tables` | a linear value on n players, as a table of coefficients |
| `equations` | an axiom as linear equations in that table |
| `one_size` | a proof or a counterexample for one n |
| `known` | a formula for the one value that some axioms allow |
| `bases` | for all n: put basis games in place of a statement's games |
| `venn_cases` | at a basis game, take cases on where the players are and on the regions' sizes |
| `instances` | in one case, the instances of the axioms that may add up to the aim |
| `interpolation` | their multipliers, and a formula for each |
"""
