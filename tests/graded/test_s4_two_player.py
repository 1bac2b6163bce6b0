"""Stage 4: players, and Snap for two of them."""

from random import Random

from oopdeck.checks import (
    Story,
    StudentCode,
    check,
    expect,
    expect_error,
    expect_read_only,
    explore,
    watch,
)

from .card_tools import (
    FULL_DECK,
    cards,
    ending_in_a_snap,
    expect_card,
    expect_cards,
    expect_cards_in_any_order,
    keep_the_order_when_shuffling,
    without_a_snap,
)
from .console_tools import ScriptedConsole, expect_text, shown_after

student = StudentCode("s4_two_player", player="Player", two_player_snap="TwoPlayerSnap")
earlier = StudentCode("s3_snap", snap="Snap")


class WatchfulConsole(ScriptedConsole):
    """A console that notes the game's current_player at each question and each card."""

    def __init__(self):
        super().__init__()
        self.game = None
        self.current_players = []

    def record(self, method, value):
        super().record(method, value)
        if method != "show" and self.game is not None:
            self.current_players.append(self.game.current_player)


def random_names(seed):
    """Two made-up names."""
    chance = Random(seed)
    return ["".join(chance.sample("abdeiklmnoru", size)).title() for size in (3, 7)]


@check("4.1")
def test_player_keeps_a_trimmed_name():
    """A player keeps their name, without the spaces around it"""
    for given, kept in [
        ("Zora", "Zora"),
        ("  Zora ", "Zora"),
        ("\tvan der Berg\n", "van der Berg"),
        ("X", "X"),
        *((f" {name}  ", name) for name in random_names(seed=41)),
    ]:
        player = student.Player(given)
        student.Player("Quill")
        expect(player.name, kept)


@check("4.1")
def test_blank_name_is_refused():
    """A blank name raises ValueError"""
    for name in ["", "   ", "\t"]:
        with expect_error(ValueError):
            student.Player(name)


@check("4.1", about="Player.name")
def test_name_is_read_only():
    """The name cannot be assigned

    Encapsulation: to refuse a blank name does not help, if one can be assigned later.
    """
    player = student.Player("Zora")
    expect_read_only(player, "name", "Quill")


@check("4.1", about="Player.__str__")
def test_text_holds_the_name():
    """str(player) contains the name"""
    for name in ["Zora", *random_names(seed=42)]:
        expect_text(str(student.Player(name)), name)


@check("4.2")
def test_wins_are_counted():
    """Wins start at 0, and record_win() adds one"""
    player = student.Player("Zora")
    expect(player.wins, 0)
    player.record_win()
    expect(player.wins, 1)
    player.record_win()
    player.record_win()
    expect(player.wins, 3)


@check("4.2")
def test_each_player_has_their_own_wins():
    """One player's win is nobody else's

    Encapsulation: each object holds its own state. What is kept on the class is shared by all.
    """
    zora, quill = student.Player("Zora"), student.Player("Quill")
    zora.record_win()
    expect(quill.wins, 0)
    expect(student.Player("Zora").wins, 0)


@check("4.2", about="Player.wins")
def test_wins_are_read_only():
    """The wins cannot be assigned

    Encapsulation: when record_win() is the only way to change the count, the count can be trusted.
    """
    player = student.Player("Zora")
    expect_read_only(player, "wins", 99)


class Winning(Story):
    def begin(self):
        self.zora = self.do(lambda: student.Player("Zora"))
        self.quill = self.do(lambda: student.Player("Quill"))
        self.zoras_wins = self.quills_wins = 0

    def zora_wins(self):
        self.do(lambda: self.zora.record_win())
        self.zoras_wins += 1
        self.expect_the_wins()

    def quill_wins(self, times):
        for _ in range(times):
            self.do(lambda: self.quill.record_win())
            self.quills_wins += 1
            self.expect_the_wins()

    def newcomer(self):
        expect(self.do(lambda: student.Player("Zora").wins), 0)
        self.expect_the_wins()

    def expect_the_wins(self):
        wins = self.look(lambda: (self.zora.wins, self.quill.wins))
        expect(wins, (self.zoras_wins, self.quills_wins))


@check("4.2")
def test_wins_in_any_order_of_events():
    """Each player's count stays right, whoever wins and however often"""
    explore(Winning, [("zora_wins",), ("quill_wins", 3), ("newcomer",)], length=14)


@check("4.3", about="TwoPlayerSnap.__init__")
def test_new_game_is_snap_with_two_players():
    """A new game is a Snap with `players`, and `first` as its current player"""
    zora, quill = student.Player("Zora"), student.Player("Quill")
    console = ScriptedConsole()
    game = student.TwoPlayerSnap(console, zora, quill)
    expect(isinstance(game, earlier.Snap), True)
    expect(game.players, (zora, quill))
    expect(game.current_player, zora)
    expect(game.console, console)
    expect_cards_in_any_order(game.get_deck(), FULL_DECK)
    expect(console.prompts + console.cards, [])


@check("4.3")
def test_turn_still_turns_a_card():
    """A turn still asks once, shows the top card and returns it"""
    zora, quill = student.Player("Zora"), student.Player("Quill")
    console = ScriptedConsole()
    game = student.TwoPlayerSnap(console, zora, quill, cards=cards("K♥ 2♣ 3♥"))
    expect_card(game.take_turn(), "K♥")
    expect_cards(console.cards, "K♥")
    expect(console.timeouts, [None])
    expect_cards(game.get_deck(), "2♣ 3♥")


@check("4.3")
def test_players_alternate():
    """After each turn, current_player is whoever turned that card"""
    for other_name in ["Quill", "Zora"]:
        first, second = student.Player("Zora"), student.Player(other_name)
        game = student.TwoPlayerSnap(ScriptedConsole(), first, second, cards("2♥ 3♥ 4♥ 5♥ 6♥"))
        game.take_turn()
        expect(game.current_player, first)
        game.take_turn()
        expect(game.current_player, second)
        expect(game.players, (first, second))
        game.take_turn()
        expect(game.current_player, first)
        game.take_turn()
        expect(game.current_player, second)


def who_turns_each_card(game):
    """Turns every card, and lists the name of the current player after each."""
    names = []
    while game.get_deck():
        game.take_turn()
        names.append(game.current_player.name)
    return names


@check("4.3")
def test_players_alternate_through_the_deck():
    """The players go on alternating to the end of the deck"""
    game = student.TwoPlayerSnap(ScriptedConsole(), student.Player("Zo"), student.Player("Qi"))
    expect(who_turns_each_card(game), ["Zo", "Qi"] * 26)


@check("4.3")
def test_current_player_during_a_turn():
    """While a turn asks and shows its card, current_player is whoever is turning it"""
    zora, quill = student.Player("Zora"), student.Player("Quill")
    console = WatchfulConsole()
    console.game = game = student.TwoPlayerSnap(console, zora, quill, cards("2♥ 3♥ 4♥"))
    game.take_turn()
    game.take_turn()
    expect(console.current_players, [zora, zora, quill, quill])


@check("4.3", about="TwoPlayerSnap.turn_prompt")
def test_prompt_names_the_player():
    """Each turn's prompt names the player whose turn it is"""
    zora, quill = student.Player("Zora"), student.Player("Quill")
    console = ScriptedConsole()
    game = student.TwoPlayerSnap(console, zora, quill, cards("2♥ 3♥ 4♥"))
    game.take_turn()
    expect_text(console.prompts[-1:], "Zora")
    game.take_turn()
    expect_text(console.prompts[-1:], "Quill")
    game.take_turn()
    expect_text(console.prompts[-1:], "Zora")


@check("4.3", about="TwoPlayerSnap.__init__")
def test_games_do_not_share_turns():
    """A turn in one game does not change whose turn it is in another

    Encapsulation: each game must keep its own place. What is kept on the class is shared by all.
    """
    zora, quill = student.Player("Zora"), student.Player("Quill")
    game = student.TwoPlayerSnap(ScriptedConsole(), zora, quill, cards("2♥ 3♥"))
    rematch = student.TwoPlayerSnap(ScriptedConsole(), zora, quill, cards("2♥ 3♥"))
    game.take_turn()
    rematch.take_turn()
    expect(rematch.current_player, zora)
    student.TwoPlayerSnap(ScriptedConsole(), quill, zora)
    expect(game.players, (zora, quill))
    expect(game.current_player, zora)


@check("4.4", about="TwoPlayerSnap.declare_winner")
def test_declare_winner_does_three_things():
    """declare_winner(player) sets `winner`, records the win once and names that player"""
    zora, quill = student.Player("Zora"), student.Player("Quill")
    console = ScriptedConsole()
    game = student.TwoPlayerSnap(console, zora, quill)
    console.events.clear()
    game.declare_winner(quill)
    expect(game.winner, quill)
    expect((zora.wins, quill.wins), (0, 1))
    expect_text(console.shown, "Quill")
    expect(student.TwoPlayerSnap(console, zora, quill).winner, None)
    expect(game.winner, quill)
    other_zora = student.Player("Zora")
    game = student.TwoPlayerSnap(console, zora, other_zora)
    game.declare_winner(other_zora)
    expect(game.winner, other_zora)
    expect((zora.wins, other_zora.wins), (0, 1))


@check("4.4")
def test_whoever_turns_the_match_wins():
    """Whoever turns the matching card wins, once, and is named after that card"""
    keep_the_order_when_shuffling(student.TwoPlayerSnap)
    for written, position in [("7♥ 7♣ 9♠", 1), ("2♥ 7♣ 7♦ 9♠", 0), ("2♥ 3♣ 7♦ 7♠", 1)]:
        players = student.Player("Zora"), student.Player("Quill")
        console = ScriptedConsole()
        game = student.TwoPlayerSnap(console, *players, cards(written))
        expect(game.play(), True)
        expect(game.winner, players[position])
        expect(game.current_player, players[position])
        expect([player.wins for player in players], [1 - position, position])
        expect_text(shown_after(console, "show_card"), players[position].name)


@check("4.4")
def test_game_ends_at_the_snap():
    """Nobody gets a turn after the snap"""
    keep_the_order_when_shuffling(student.TwoPlayerSnap)
    zora, quill = student.Player("Zora"), student.Player("Quill")
    console = ScriptedConsole()
    student.TwoPlayerSnap(console, zora, quill, cards("2♥ 7♣ 7♦ 9♠ 4♦")).play()
    expect_cards(console.cards, "2♥ 7♣ 7♦")
    expect(len(console.prompts_up_to_the_last_card), 3)


@check("4.4")
def test_no_snap_no_winner():
    """If the cards run out, nobody wins, whoever won the game before"""
    keep_the_order_when_shuffling(student.TwoPlayerSnap)
    zora, quill = student.Player("Zora"), student.Player("Quill")
    student.TwoPlayerSnap(ScriptedConsole(), zora, quill, cards("7♥ 7♣")).play()
    wins = zora.wins, quill.wins
    game = student.TwoPlayerSnap(ScriptedConsole(), zora, quill, cards("2♥ 7♣ 9♦"))
    expect(game.play(), False)
    expect(game.winner, None)
    expect((zora.wins, quill.wins), wins)


@check("4.4")
def test_wins_add_up_over_rematches():
    """A rematch is a new game with the same players, whose wins add up"""
    zora, quill = student.Player("Zora"), student.Player("Quill")
    student.TwoPlayerSnap(ScriptedConsole(), zora, quill, cards("7♥ 7♣")).play()
    rematch = student.TwoPlayerSnap(ScriptedConsole(), zora, quill, cards("7♥ 7♣"))
    expect(rematch.winner, None)
    rematch.play()
    expect((zora.wins, quill.wins), (0, 2))


@check("4.4", about="TwoPlayerSnap.play")
def test_play_is_inherited():
    """The game is run by Snap's own play()

    Inheritance: a child overrides only the steps that differ, so a repair to the parent's loop
    reaches every kind of Snap.
    """
    zora, quill = student.Player("Zora"), student.Player("Quill")
    parents_play = watch(earlier.Snap, "play")
    student.TwoPlayerSnap(ScriptedConsole(), zora, quill, cards("7♥ 7♣")).play()
    expect(parents_play.count, 1)


class Rematches(Winning):
    def begin(self, seed):
        self.do(lambda: keep_the_order_when_shuffling(student.TwoPlayerSnap))
        super().begin()
        self.chance = Random(seed)

    def snap_by_zora(self):
        self.zoras_wins += 1
        self.play(ending_in_a_snap(self.chance, self.chance.choice([3, 3, 5])), self.zora)

    def snap_by_quill(self):
        self.quills_wins += 1
        self.play(ending_in_a_snap(self.chance, self.chance.choice([2, 2, 4])), self.quill)

    def no_snap(self):
        self.play(without_a_snap(self.chance, self.chance.randint(1, 4)), winner=None)

    def play(self, written, winner):
        self.console = self.do(lambda: ScriptedConsole())
        self.game = self.do(
            lambda: student.TwoPlayerSnap(self.console, self.zora, self.quill, cards(written))
        )
        expect(self.do(lambda: self.game.play()), winner is not None)
        expect(self.look(lambda: self.game.winner), winner)
        self.expect_the_wins()


@check("4.4")
def test_rematches_in_any_order():
    """Each game of a series has the right winner, whatever happened in the last"""
    explore(Rematches, [("snap_by_zora",), ("snap_by_quill",), ("no_snap",)], [(44,)], length=12)
