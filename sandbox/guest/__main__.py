"""python -m guest KIND HOME"""

import os
import sys
from pathlib import Path

from .server import serve

if __name__ == "__main__":
    kind, home = sys.argv[1:]
    serve(kind, Path(home))
    os._exit(0)
