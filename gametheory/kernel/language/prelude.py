"""The definitions that a certificate may use without giving them. The kernel treats them like a user's."""

# These names are reserved, and their meaning is frozen.
RESERVED = {
    "weight(s, m)": "factorial(s) * factorial(m - s - 1) / factorial(m)",
    "marginal(v, i, S)": "v(S | {i}) - v(S)",
    "shapley(v, i, U=N)": "sum(weight(len(S), len(U)) * marginal(v, i, S) for S in subsets(U - {i}))",
    "banzhaf(v, i)": "sum(marginal(v, i, S) for S in subsets(N - {i})) / 2**(n - 1)",
    "dividend(v, T)": "sum((-1)**len(T - S) * v(S) for S in subsets(T))",
    "fourier(v, T)": "sum((-1)**len(S & T) * v(S) for S in subsets(N)) / 2**n",
    "laplacian(v)": "lambda S: sum(v(S) - v(S ^ {j}) for j in N)",
    "hodge(v, i)": """lambda S: sum(
        fourier(v, T) * ((-1)**len(S & T) - 1) / len(T) for T in subsets(N) if i in T)""",
    "algorithm_value(vA, vB, U=N)": """sum(
        weight(len(S), len(U) + 1) * (vA(S) - vB(S)) for S in subsets(U))""",
    "data_value(vA, vB, i, U=N)": """sum(
        weight(len(S), len(U)) * (
            (len(S) + 1) / (len(U) + 1) * marginal(vA, i, S)
            + (1 - (len(S) + 1) / (len(U) + 1)) * marginal(vB, i, S))
        for S in subsets(U - {i}))""",
    "augmented(vA, vB, k)": "lambda S: vA(S - {k}) if k in S else vB(S)",
    "unanimity(T)": "lambda S: 1 if T <= S else 0",
    "dual(v)": "lambda S: v(N) - v(N - S)",
    "null(v, i)": "all(v(S | {i}) == v(S) for S in subsets(N - {i}))",
    "symmetric(v, i, j)": "all(v(S | {i}) == v(S | {j}) for S in subsets(N - {i, j}))",
    "monotone(v)": "all(marginal(v, i, S) >= 0 for i in N for S in subsets(N - {i}))",
    "superadditive(v)": "all(v(S | T) >= v(S) + v(T) for S in subsets(N) for T in subsets(N - S))",
    "convex(v)": "all(v(S | T) + v(S & T) >= v(S) + v(T) for S in subsets(N) for T in subsets(N))",
    "inessential(v)": "all(v(S) - v({}) == sum(v({i}) - v({}) for i in S) for S in subsets(N))",
    "stable(v, g)": "all(abs(marginal(v, i, S)) <= g for i in N for S in subsets(N - {i}))",
}
