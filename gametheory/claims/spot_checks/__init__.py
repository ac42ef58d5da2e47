"""Spot checks: a second opinion on a proof tree that the kernel has accepted.

They hold the proof to plain evaluation, which shares no calculation with `kernel/all_n`. They can only
reject, so they add nothing to what is trusted. Their work is counted and their draws are seeded, so each run
compares the same things.

| module | job |
|---|---|
| `proofs` | follow a certificate, run the checks below, and say what they compared |
| `statements` | look for a counterexample to the claim, or to a goal |
| `evaluation` | the same at one point, where the games are unknowns |
| `inferences` | each rule and each hint as a statement of its own, which needs no large n |
| `closed_forms` | a closed form against the sum that it came from, and against the sign that was concluded |
| `points` | numbers of players, and places for the names that meet some conditions |
| `linear_values` | a value that meets the axioms |
| `solving` | values that meet a formula |
"""
