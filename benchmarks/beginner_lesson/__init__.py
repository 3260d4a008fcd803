"""The parts of `benchmarks/beginner.py`."""
