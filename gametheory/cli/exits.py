"""The command line's exit codes."""

SUCCESS = 0  # also: proved, passed
FAILURE = 1  # refuted, failed
BAD_INPUT = 2
UNKNOWN = 3  # also: inconclusive
