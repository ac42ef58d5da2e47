"""No single fault in `kernel/all_n` gives a false proof. Run at length: python -m tests.mutation COUNT [SEED]

`mutants` changes one token of the kernel at a time. `forgeries` writes certificates for `false_claims`, and
`trial` offers them to each mutant, first to its kernel alone and then to all of `check`.
"""
