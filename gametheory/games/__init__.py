"""The kinds of cooperative games: tables, functions, sparse dividends, weighted votes and typed games."""
