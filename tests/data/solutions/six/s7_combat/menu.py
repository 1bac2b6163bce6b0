from stages.s7_combat.battle import Battle
from stages.s7_combat.fighters import ROSTER


class Menu(object):
    def __init__(self, console, roster=ROSTER, roller=None):
        self._io = console
        self._classes = roster
        self._rng = roller

    def _askNumber(self, question, highest):
        typed = self._io.ask(question).strip()
        while typed not in [str(n) for n in range(1, highest + 1)]:
            self._io.show('Type a number from 1 to {}'.format(highest))
            typed = self._io.ask(question).strip()
        return int(typed)

    def _listFighters(self):
        number = 1
        for cls in self._classes:
            self._io.show('{} - {}'.format(number, cls().name))
            number += 1

    def _oneGame(self):
        self._listFighters()
        pick1 = self._askNumber('Player 1 fighter?', len(self._classes))
        pick2 = self._askNumber('Player 2 fighter?', len(self._classes))
        one = self._classes[pick1 - 1](self._rng)
        two = self._classes[pick2 - 1](self._rng)
        self._io.show(one.describe())
        self._io.show(two.describe())
        Battle(one, two, self._io).play()
        self._io.ask('Press Enter')

    def run(self):
        running = True
        while running:
            if self._askNumber('1 = play, 2 = quit', 2) == 1:
                self._oneGame()
            else:
                running = False
