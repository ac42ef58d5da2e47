"""Proofs for every n. `docs/all-n.md` derives each step, and follows one proof through them.

1. `definedness`: no operator is undefined where it is reached.
2. `proofs`, `rules`, `sequents`, `connectives`: a tree of logical rules leads to single comparisons.
   `induction`, `instances` and `bases` hold its three longer rules.
3. `obligations`, `goals`, `hints`: at each leaf, a hint uses up the facts.
4. `normal_form`, `case_splits`, `products`, `sizes`: what is left is a sum of products.
5. `polarisation`, `degrees`, `elimination`: basis games take the place of the games, and orders go.
6. `regions`, `summands`: sums over coalitions are taken player by player, in Venn regions.
7. `weights`: factors that depend on sizes are pinned.
8. `beta_pairs`, `integrals`: running factorials become Beta integrals.
9. `series`: what still runs is summed over one integer.
10. `signs`, `families`, `closed_forms`, `forms`: the closed form has the right sign in every case.
"""
