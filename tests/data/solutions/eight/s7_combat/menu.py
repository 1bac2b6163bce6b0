from stages.s7_combat.battle import Battle
from stages.s7_combat.fighters import ROSTER


class Menu:
    def __init__(self, console, roster=ROSTER, roller=None):
        self.io, self.roller = console, roller
        self.kinds = {str(n): k for n, k in enumerate(roster, 1)}

    def _get(self, prompt, allowed):
        ans = self.io.ask(prompt).strip()
        while ans not in allowed:
            self.io.show("Invalid, try again")
            ans = self.io.ask(prompt).strip()
        return ans

    def run(self):
        while self._get("1) play 2) quit", ("1", "2")) == "1":
            for key, kind in self.kinds.items():
                self.io.show(f"{key}) {kind().name}")
            picks = [self._get(f"Player {p} fighter?", self.kinds) for p in (1, 2)]
            pair = [self.kinds[x](self.roller) for x in picks]
            for f in pair:
                self.io.show(f.describe())
            Battle(pair[0], pair[1], self.io).play()
            self.io.ask("Enter to continue")
