"""Last Card. The rules are in README.md, and the design is yours."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

# Task 11.4: Take turns
# Write play_last_card(deck, players, console) here, with any classes that it needs.
