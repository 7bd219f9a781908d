"""The folder that the sandbox puts on `sys.path`, so that programs import our `pyadm1`."""
