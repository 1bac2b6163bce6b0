class Battle:
    def __init__(self, first, second, console):
        self.first = first
        self.second = second
        self.console = console

    def _show_ability(self, move):
        if move.ability is not None:
            self.console.show(f"{move.ability} is used!")

    def _report(self, attacker, defender, attack, defense):
        rolls = f"{attacker.name} rolls {attack.roll}, {defender.name} rolls {defense.roll}"
        effect = f"armor {defender.armor}, damage {defense.damage}"
        left = f"strength left {defender.strength}"
        self.console.show(f"{rolls}, {effect}, {left}")
        self._show_ability(attack)
        self._show_ability(defense)

    def _strike(self, attacker, defender):
        attack = attacker.attack()
        defense = defender.defend(attack)
        self._report(attacker, defender, attack, defense)

    def _both_standing(self):
        return self.first.is_alive and self.second.is_alive

    def _survivor(self):
        if self.first.is_alive:
            return self.first
        return self.second

    def _label(self, fighter):
        if fighter is self.first:
            return "Player 1"
        return "Player 2"

    def _show_strength(self, fighter):
        self.console.show(f"{fighter.name} ends with strength {fighter.strength}")

    def play_round(self):
        self._strike(self.first, self.second)
        if self.second.is_alive:
            self._strike(self.second, self.first)

    def play(self):
        while self._both_standing():
            self.play_round()
        self._show_strength(self.first)
        self._show_strength(self.second)
        winner = self._survivor()
        label = self._label(winner)
        self.console.show(f"{label} wins with {winner.name}!")
        return winner
