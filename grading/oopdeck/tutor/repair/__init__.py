"""The third layer: one small edit that makes a task pass. The student is told its line and kind."""
