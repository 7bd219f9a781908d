import os

# These tests need the servers that `make test-live` starts.
collect_ignore_glob = [] if "BIOGASBENCH_LIVE_TEXT" in os.environ else ["test_*.py"]
