"""The commands that go with the notebooks."""
