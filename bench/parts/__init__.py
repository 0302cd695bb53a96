"""Each module here is a part of the benchmark, with a `measure(folders)` that yields rows."""
