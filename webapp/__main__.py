"""`python -m webapp`, which is the same as `fusefuda`."""

import sys

from webapp.cli import main

if __name__ == "__main__":
    sys.exit(main())
