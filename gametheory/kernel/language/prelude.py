"""The definitions that a claim may use without giving them. The kernel treats them like a user's."""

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

# A user's definition of the same name takes the place of one of these, so adding one breaks no claim.
LIBRARY = {
    "semivalue(v, i, w)": "sum(w(S) * marginal(v, i, S) for S in subsets(N - {i}))",
    "beta_shapley(v, i, a, b)": """factorial(a + b - 1) / (factorial(a - 1) * factorial(b - 1)) * sum(
        weight(len(S) + b - 1, n + a + b - 2) * marginal(v, i, S) for S in subsets(N - {i}))""",
    "weighted_shapley(v, i, w)": """sum(
        dividend(v, T) * w({i}) / sum(w({j}) for j in T) for T in subsets(N) if i in T)""",
    "owen(v, i, U)": """sum(
        weight(len(S), len(U)) * weight(len(T), len(N - U) + 1) * marginal(v, i, S | T)
        for S in subsets(U - {i}) for T in subsets(N - U)) if i in U else sum(
        weight(len(T), len(N - U) + 1) * marginal(v, i, T)
        + weight(len(T) + 1, len(N - U) + 1) * marginal(v, i, T | U) for T in subsets(N - U - {i}))""",
    "myerson(v, i, k)": """shapley(
        lambda S: v(S) if k in S else v({}) + sum(marginal(v, j, {}) for j in S), i)""",
    "derivative(v, T, S)": "sum((-1)**len(T - R) * v(S | R) for R in subsets(T))",
    "sii(v, T)": "sum(weight(len(S), n - len(T) + 1) * derivative(v, T, S) for S in subsets(N - T))",
    "bii(v, T)": "sum(derivative(v, T, S) for S in subsets(N - T)) / 2**(n - len(T))",
    "stii(v, T, m)": """dividend(v, T) if len(T) < m else 0 if len(T) > m else m * sum(
        weight(len(S), n) * derivative(v, T, S) for S in subsets(N - T))""",
    "pair_ksii(v, T)": """sii(v, T) if len(T) == 2 else 0 if len(T) != 1 else (
        sii(v, T) - sum(sii(v, T | {j}) for j in N - T) / 2)""",
    "faith_shap(v, T, m)": """dividend(v, T)
        + (-1)**(m - len(T)) * len(T) / (m + len(T)) * binomial(m, len(T))
        * sum(binomial(len(S) - 1, m) / binomial(len(S) + m - 1, m + len(T)) * dividend(v, S)
              for S in subsets(N) if T <= S and len(S) > m) if len(T) <= m else 0""",
    "in_core(v, u)": """sum(u({i}) for i in N) == v(N)
        and all(sum(u({i}) for i in S) >= v(S) for S in subsets(N))""",
}
