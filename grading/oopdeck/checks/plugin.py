"""The name by which a workspace's pytest.ini loads the plugin."""

pytest_plugins = ["oopdeck.pytest_plugin"]
