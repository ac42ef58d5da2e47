"""The command line's exit codes."""

SUCCESS = 0  # also: proved, passed
FAILURE = 1  # refuted, failed
BAD_INPUT = 2  # also: a failed write
UNKNOWN = 3  # also: inconclusive
INTERNAL_ERROR = 70  # EX_SOFTWARE of sysexits.h
