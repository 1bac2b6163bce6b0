from oopdeck.checks import diagnosis

from ..card_tools import cards
from ..console_tools import ScriptedConsole, mentions
from ..test_s4_two_player import earlier, student


def new_game(written="2♥ 3♥ 4♥ 5♥"):
    players = student.Player("Zora"), student.Player("Quill")
    return student.TwoPlayerSnap(ScriptedConsole(), *players, cards(written))


def after_each_turn():
    game, names = new_game(), []
    for _ in range(4):
        game.take_turn()
        names.append(game.current_player.name)
    return names


@diagnosis("4.3", "4.4", about="TwoPlayerSnap.take_turn")
def turn_never_passes(failure):
    """current_player never changes, so the same player turns every card and always wins. The turn
    must pass to the other player between two cards."""
    return len(set(after_each_turn())) == 1


@diagnosis("4.3", "4.4", about="TwoPlayerSnap.take_turn")
def second_player_starts(failure):
    """The second player turns the first card, and it should be the first player."""
    game = new_game()
    game.take_turn()
    return (
        game.current_player.name == "Quill"
        and not mentions(game.console.prompts, "Zora")
        and mentions(game.console.prompts, "Quill")
    )


@diagnosis("4.3", "4.4", about="TwoPlayerSnap.take_turn", at=r"\.take_turn\(")
def turn_passes_too_early(failure):
    """After a turn, current_player is already the other player, who would win if this card is a
    snap. Change the player just before a card is turned, and not before the first one."""
    return after_each_turn() == ["Quill", "Zora", "Quill", "Zora"]


@diagnosis("4.4", about="TwoPlayerSnap.play")
def play_is_pasted(failure):
    """TwoPlayerSnap has a game loop of its own. Delete its play(): the inherited one calls
    self.take_turn() and self.on_snap(), and so runs your overrides."""
    has_its_own = student.TwoPlayerSnap.play is not earlier.Snap.play
    return has_its_own and failure.check == "test_play_is_inherited" and failure.got == 0
