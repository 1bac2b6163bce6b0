from oopdeck.checks import diagnosis

from ..card_tools import cards
from ..console_tools import ScriptedConsole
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


@diagnosis("test_text_holds_the_name")
def no_str_method(failure):
    """Player has no __str__, so Python uses a default text that only names the class. Define it,
    and return the text."""
    return student.Player.__str__ is object.__str__


@diagnosis("4.3", "4.4", about="TwoPlayerSnap.take_turn")
def turn_never_passes(failure):
    """current_player never changes, so the same player turns every card and always wins. The turn
    must pass to the other player between two cards."""
    return len(set(after_each_turn())) == 1


@diagnosis("4.3", "4.4", about="TwoPlayerSnap.take_turn", at=r"\.take_turn\(")
def turn_passes_too_early(failure):
    """After a turn, current_player is already the other player, who would win if this card is a
    snap. Change the player just before a card is turned, and not before the first one."""
    game = new_game()
    game.take_turn()
    starts_wrongly = "Quill" in str(game.console.prompts)
    return after_each_turn() == ["Quill", "Zora", "Quill", "Zora"] and not starts_wrongly


@diagnosis("test_prompt_names_the_player")
def prompt_is_not_overridden(failure):
    """The prompt is still Snap's, which does not name a player. Override the method that supplies
    it."""
    return student.TwoPlayerSnap.turn_prompt is earlier.Snap.turn_prompt


@diagnosis("4.4", about="TwoPlayerSnap.play")
def play_is_pasted(failure):
    """TwoPlayerSnap has a game loop of its own. Delete its play(): the inherited one calls
    self.take_turn() and self.on_snap(), and so runs your overrides."""
    has_its_own = student.TwoPlayerSnap.play is not earlier.Snap.play
    return has_its_own and failure.check == "test_play_is_inherited" and failure.got == 0


@diagnosis("4.4", about="TwoPlayerSnap")
def on_snap_is_not_overridden(failure):
    """A snap still ends as it does for one player, so nobody is declared the winner. Override the
    method that play() calls when there is a snap."""
    return student.TwoPlayerSnap.on_snap is earlier.Snap.on_snap and failure.got is None
