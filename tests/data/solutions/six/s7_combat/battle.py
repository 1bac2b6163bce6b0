class Battle(object):
    def __init__(self, first, second, console):
        self._p1 = first
        self._p2 = second
        self._out = console

    def _report(self, hitter, target, hit, block):
        text = '{} hits {}: attack {}, defense {}'.format(hitter.name, target.name, hit.roll, block.roll)
        text += ', armor {}, damage {}'.format(target.armor, block.damage)
        text += ', strength now {}'.format(target.strength)
        for used in (hit.ability, block.ability):
            if used:
                text += ' <' + used + '>'
        self._out.show(text)

    def play_round(self):
        for hitter, target in [(self._p1, self._p2), (self._p2, self._p1)]:
            hit = hitter.attack()
            block = target.defend(hit)
            self._report(hitter, target, hit, block)
            if not target.is_alive:
                break

    def _isOver(self):
        return not self._p1.is_alive or not self._p2.is_alive

    def play(self):
        while not self._isOver():
            self.play_round()
        self._out.show('Final strengths: {} and {}'.format(self._p1.strength, self._p2.strength))
        champion, label = self._p1, 'Player 1'
        if self._p2.is_alive:
            champion, label = self._p2, 'Player 2'
        self._out.show('{} wins as {}'.format(label, champion.name))
        return champion
