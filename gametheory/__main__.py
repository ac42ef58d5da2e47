"""`python -m gametheory` runs the command line."""

import sys

from gametheory.cli.main import main

sys.exit(main())
