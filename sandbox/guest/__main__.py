"""python -m guest KIND HOME"""

import os
import sys
from pathlib import Path

from .server import serve

if __name__ == "__main__":
    kind, home = sys.argv[1:]
    del sys.argv[1:]  # a program may parse its arguments
    serve(kind, Path(home))
    os._exit(0)
