"""Proofs for every n. `docs/all-n.md` derives each step, and follows one proof through them.

1. `definedness`: no operator is undefined where it is reached.
2. `goals`, `connectives`: the claim follows from single comparisons, under conditions and facts.
3. `obligations`, `hints`: a hint uses up the facts. `Obligations` is the way in to all the steps.
4. `normal_form`, `case_splits`, `sizes`: what is left is a sum of products.
5. `polarisation`: basis games take the place of the games.
6. `regions`, `summands`: sums over coalitions are taken player by player, in Venn regions.
7. `weights`: factors that depend on sizes are pinned.
8. `beta_pairs`, `integrals`: running factorials become Beta integrals.
9. `signs`, `families`, `closed_forms`, `forms`: the closed form has the right sign in every case.
"""
