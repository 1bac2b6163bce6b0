from oopdeck.checks import diagnosis

from ..card_tools import cards, keep_the_order_when_shuffling
from ..console_tools import ScriptedConsole, mentions
from ..test_s4_two_player import earlier, student
from .common import changes_its_class, refuses


def new_game(written="2♥ 3♥ 4♥ 5♥"):
    players = student.Player("Zora"), student.Player("Quill")
    return student.TwoPlayerSnap(ScriptedConsole(), *players, cards(written))


def winner_of(written):
    keep_the_order_when_shuffling(student.TwoPlayerSnap)
    game = new_game(written)
    game.play()
    return game.winner.name


def after_each_turn():
    game, names = new_game(), []
    for _ in range(4):
        game.take_turn()
        names.append(game.current_player.name)
    return names


@diagnosis("test_player_keeps_a_trimmed_name")
def name_is_not_trimmed(failure):
    """The spaces are still there. A string never changes: strip() returns a new one, and it is
    that one which has to be kept."""
    return student.Player(" Zora ").name == " Zora "


@diagnosis("test_blank_name_is_refused")
def blank_checked_before_trimming(failure):
    """An empty name is refused, but one of only spaces is not. Trim first, then check."""
    return refuses(student.Player, "") and not refuses(student.Player, "   ")


@diagnosis("test_name_is_read_only", "test_wins_are_read_only")
def writable_attribute(failure):
    """Anyone can assign to this, and nothing objects. Keep the value under a private name, and
    offer it through a @property that has no setter."""
    player = student.Player("Zora")
    return failure.got == "no error" and not (callable(player.name) or callable(player.wins))


@diagnosis("test_text_holds_the_name")
def no_str_method(failure):
    """Player has no __str__, so Python falls back on text that only names the class. Define it,
    and return the text."""
    return student.Player.__str__ is object.__str__


@diagnosis("4.2", "test_wins_add_up_over_rematches", "test_declare_winner_does_three_things")
def wins_on_the_class(failure):
    """The count is kept on the class, where every player shares it. Start it in __init__, and
    change it, through self."""
    return changes_its_class(student.Player, student.Player("Zora").record_win)


@diagnosis("4.2", "test_wins_add_up_over_rematches", about="Player.record_win")
def wins_are_set_not_added(failure):
    """record_win() sets the count to 1 each time, where it should add 1. Mind the difference
    between += and =+."""
    player = student.Player("Zora")
    player.record_win()
    player.record_win()
    return player.wins == 1


@diagnosis("4.3", "4.4", about="TwoPlayerSnap")
def does_not_extend_snap(failure):
    """TwoPlayerSnap does not extend Snap, so it inherits nothing from it. Name the parent in
    brackets after the class's name."""
    return not issubclass(student.TwoPlayerSnap, earlier.Snap)


@diagnosis("test_new_game_is_snap_with_two_players")
def players_is_a_list(failure):
    """`players` is a list, which anyone could add to. The contract asks for a tuple."""
    return isinstance(failure.got, list) and isinstance(failure.expected, tuple)


@diagnosis("4.3", "4.4", about="TwoPlayerSnap.__init__")
def cards_not_passed_on(failure):
    """The given cards never reach the parent's constructor, so it builds all 52. Pass them on."""
    return len(new_game().get_deck()) == 52


@diagnosis("test_games_do_not_share_turns")
def turn_on_the_class(failure):
    """Whose turn it is is kept on the class, where every game shares it. Keep it on self."""
    return changes_its_class(student.TwoPlayerSnap, new_game().take_turn)


@diagnosis("4.3", "4.4", about="TwoPlayerSnap.take_turn")
def turn_never_passes(failure):
    """current_player never changes, so the same player turns every card and always wins. Where
    should the turn pass to the other?"""
    return len(set(after_each_turn())) == 1


@diagnosis("4.3", "4.4", about="TwoPlayerSnap.take_turn")
def second_player_starts(failure):
    """The second player turns the first card. The turn must not pass before the very first one."""
    game = new_game()
    game.take_turn()
    return (
        game.current_player.name == "Quill"
        and not mentions(game.console.prompts, "Zora")
        and mentions(game.console.prompts, "Quill")
    )


@diagnosis("4.3", "4.4", about="TwoPlayerSnap.take_turn")
def turn_passes_too_early(failure):
    """After a turn, current_player is already the other player, who would get the credit for a
    snap. Pass the turn on just before a card is turned, and not before the first one."""
    return after_each_turn() == ["Quill", "Zora", "Quill", "Zora"]


@diagnosis("test_prompt_names_the_player")
def prompt_is_not_overridden(failure):
    """The prompt is still Snap's, which knows of no players. Override the method that supplies
    it."""
    return student.TwoPlayerSnap.turn_prompt is earlier.Snap.turn_prompt


@diagnosis("test_game_ends_at_the_snap", "test_whoever_turns_the_match_wins")
def turn_after_the_snap(failure):
    """The other player still gets a turn after the snap. One call of take_turn() is one card for
    one player, and the game looks for a snap after each."""
    keep_the_order_when_shuffling(student.TwoPlayerSnap)
    game = new_game("2♥ 7♣ 7♦ 9♠ 4♦ 5♦")
    game.play()
    return len(game.console.cards) > 3


@diagnosis("4.4", about="TwoPlayerSnap.play")
def play_is_pasted(failure):
    """TwoPlayerSnap has a game loop of its own. Delete its play(): the inherited one calls
    self.take_turn() and self.on_snap(), and so runs your overrides."""
    has_its_own = student.TwoPlayerSnap.play is not earlier.Snap.play
    return has_its_own and failure.check == "test_play_is_inherited" and failure.got == 0


@diagnosis("test_declare_winner_does_three_things")
def declare_winner_ignores_its_argument(failure):
    """declare_winner() uses the current player, and not the one that it is given. In stage 5 the
    two will differ."""
    game = new_game()
    first, second = game.players
    game.console.events.clear()
    game.declare_winner(second)
    names_the_wrong_one = mentions(game.console.shown, "Zora") > mentions(
        game.console.shown, "Quill"
    )
    return game.winner is first or first.wins > second.wins or names_the_wrong_one


@diagnosis("4.4")
def same_player_always_wins(failure):
    """The same player wins, whoever turned the matching card. Which attribute says who did?"""
    return winner_of("7♥ 7♣") == winner_of("2♥ 7♥ 7♣")


@diagnosis("4.4")
def wrong_player_wins(failure):
    """The win goes to the player who did not turn the matching card."""
    return (winner_of("7♥ 7♣"), winner_of("2♥ 7♥ 7♣")) == ("Zora", "Quill")


@diagnosis("4.4")
def win_recorded_twice(failure):
    """One snap records two wins. record_win() should be called once, in declare_winner()."""
    game = new_game("7♥ 7♣")
    game.play()
    return game.winner.wins == 2


@diagnosis("4.4", about="TwoPlayerSnap.declare_winner")
def win_not_recorded(failure):
    """The winner is set, but their count of wins stays at 0. The Player has a method for that."""
    game, player = new_game(), student.Player("Zora")
    game.declare_winner(game.players[1])
    player.record_win()
    return (game.winner.wins, player.wins) == (0, 1)


@diagnosis("4.4", about="TwoPlayerSnap")
def on_snap_is_not_overridden(failure):
    """A snap still ends as it does for one player, so nobody is declared the winner. Which method
    does play() call when there is a snap?"""
    return student.TwoPlayerSnap.on_snap is earlier.Snap.on_snap and failure.got is None
