"""Where tasks come from: our suites, task files and datapoints."""
