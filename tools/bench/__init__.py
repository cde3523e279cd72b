"""Time what users wait for, each beside a baseline from the same run."""
