"""Last Card. The rules are in README.md, and the design is yours."""

import run_button  # lets you run this file by itself

# Task 11.4: Take turns
# Write play_last_card(deck, players, console) here, with any classes that it needs.
