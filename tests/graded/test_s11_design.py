"""Stage 11: a race to untangle, and a card game to design. Only behaviour is checked."""

import inspect

from stages.given import tangled_race
from stages.given.card_players import ScriptedPlayer, stacked_deck
from stages.given.fakes import LoadedRoller

from oopdeck.checks import StudentCode, Text, Verdict, check, expect, expect_error, expect_that

from .console_tools import ScriptedConsole, mentions
from .enum_tools import grade_enums_alike
from .last_card_tools import (
    WHOLE_GAMES,
    WHOLE_GAMES_WITH_ACTION_CARDS,
    Meddler,
    NewSuitEachTime,
    OnlyUpwards,
    SameColour,
    choices_in,
    expect_question,
    players,
    question,
    questions_put_to,
    shuffled,
)
from .race_tools import BusyConsole, Lines, expect_lines, expect_opening, run, some_races, story

student = StudentCode("s11_design", race="race", last_card="play_last_card")
grade_enums_alike("s11_design")


@check("11.1")
def test_each_animal_moves_as_before():
    """Each animal moves as it did in the original"""
    for names in [["hare", "tortoise"], ["tortoise", "frog"], ["frog", "hare"]]:
        for rolls in [[4], [2], [6], [1, 2, 3, 4, 5, 6, 2]]:
            expect_lines(run(student.race, names, rolls), run(tangled_race.race, names, rolls))


@check("11.1")
def test_whole_races_go_as_before():
    """Races with mud and carrots go just as they did in the original

    Refactoring changes how the code is built, and nothing that a player can see.
    """
    for names, rolls, replies in some_races(60):
        got = run(student.race, names, rolls, replies)
        expect_lines(got, run(tangled_race.race, names, rolls, replies))


@check("11.1")
def test_wrong_lanes_are_refused():
    """An unknown animal, or a wrong number of lanes, raises ValueError before the race starts"""
    for names in [["hare", "snail"], ["hare"], [], ["hare", "frog", "tortoise", "hare", "frog"]]:
        console = ScriptedConsole()
        with expect_error(ValueError):
            student.race(names, console, LoadedRoller(d6=[4]))
        expect(list(story(console)), [])


@check("11.1")
def test_names_are_left_alone():
    """A race does not change the list of names"""
    names = ["tortoise", "hare"]
    student.race(names, ScriptedConsole(), LoadedRoller(d6=[4]))
    expect(names, ["tortoise", "hare"])


def story_with_races_in_between(names, rolls, replies, others=("frog", "tortoise", "hare")):
    """Every line of this race. Whenever it asks a question, another race runs before the reply."""
    other = others, [6, 1, 3, 6], ["", "2"]
    alone = run(student.race, *other)
    console = BusyConsole(
        *replies, meanwhile=lambda: expect_lines(run(student.race, *other), alone)
    )
    student.race(names, console, LoadedRoller(d6=rolls))
    return story(console)


def story_alone(names, rolls, replies):
    """Every line of a race that nothing disturbs."""
    return run(student.race, names, rolls, replies)[:-2]


@check("11.1")
def test_two_races_share_nothing():
    """A race goes the same way when other races are run while it waits

    Each race needs objects of its own. A global variable, or one kept on a class, is shared by all.
    """
    for names, rolls, replies in [*some_races(6), (["tortoise", "hare"], [3, 6, 1], ["1"])]:
        got = story_with_races_in_between(names, rolls, replies)
        expect_lines(got, story_alone(names, rolls, replies))


def expect_begun(names, task):
    """The race refuses these lanes until the task is begun."""
    console = ScriptedConsole()
    try:
        student.race(names, console, LoadedRoller(d6=[4]))
    except ValueError as error:
        if not console.events:
            message = f"Still to do: {task}. For {names}, race() raises ValueError: {error}"
            raise Verdict(message, todo=True) from None


@check("11.2")
def test_each_hare_has_its_own_sleep():
    """When one hare sleeps, the other still runs

    Each object has its own state. So two animals of one kind need no extra code.
    """
    expect_begun(["hare", "hare"], "Task 11.2: Two of a kind")
    expect_opening(
        run(student.race, ["hare", "hare"], [6, 1, 2, 3]),
        """Lane 1: the hare runs to 6.
        Lane 2: the hare runs to 1.
        Lane 1: the hare sleeps.
        Lane 2: the hare runs to 3.
        Lane 1: the hare runs to 9.""",
    )


@check("11.2")
def test_each_frog_and_tortoise_has_its_own_state():
    """Each frog has its own spring, and a carrot feeds only one tortoise"""
    expect_begun(["frog", "frog"], "Task 11.2: Two of a kind")
    expect_opening(
        run(student.race, ["frog", "frog", "tortoise", "tortoise"], [1, 2, 3, 3, 4], ["4"]),
        """Lane 4: the tortoise eats the carrot and feels strong.
        Lane 1: the frog crouches.
        Lane 2: the frog jumps to 2.
        Lane 3: the tortoise walks to 3.
        Lane 4: the tortoise walks to 6.
        Lane 1: the frog jumps to 5.""",
    )


@check("11.2")
def test_the_right_one_of_a_kind_wins():
    """Among four of a kind, the lane that gets there first is returned"""
    expect_begun(["hare", "hare"], "Task 11.2: Two of a kind")
    expect(student.race(["hare"] * 4, ScriptedConsole(), LoadedRoller(d6=[1, 1, 5, 1])), 3)


@check("11.3")
def test_second_animal_takes_over_at_halfway():
    """The second animal takes over on square 10, and runs by its own rules to the finish

    Composition: if a lane has an animal, it can change that animal for another.
    """
    expect_begun(["hare+tortoise", "frog"], "Task 11.3: Relay teams")
    expect_opening(
        run(student.race, ["hare+tortoise", "frog"], [5]),
        """Lane 1: the hare runs to 5.
        Lane 2: the frog crouches.
        Lane 1: the hare runs to 10.
        Lane 1: the tortoise takes over.
        Lane 2: the frog crouches.
        Lane 1: the tortoise walks to 13.
        Lane 2: the frog crouches.
        Lane 1: the tortoise walks to 16.
        Lane 2: the frog crouches.
        Lane 1: the tortoise walks to 19.
        Lane 2: the frog crouches.
        Lane 1: the tortoise walks to 22.
        Lane 1: the tortoise wins!""",
    )


@check("11.3")
def test_second_animal_starts_fresh():
    """The second animal starts fresh, and from then on the carrot goes to it"""
    expect_begun(["hare+hare", "frog+tortoise"], "Task 11.3: Relay teams")
    expect_opening(
        run(student.race, ["hare+hare", "frog+tortoise"], [4, 6, 6, 6, 1, 1], ["", "", "2"]),
        """Lane 1: the hare runs to 4.
        Lane 2: the frog jumps to 6.
        Lane 1: the hare runs to 10.
        Lane 1: the hare takes over.
        Lane 2: the frog jumps to 12.
        Lane 2: the tortoise takes over.
        Lane 2: the tortoise eats the carrot and feels strong.
        Lane 1: the hare runs to 11.
        Lane 2: the tortoise walks to 16.""",
    )


@check("11.3")
def test_handover_comes_at_the_end_of_the_turn():
    """The first animal meets the mud before it hands over, and keeps an early carrot to itself"""
    expect_begun(["frog+hare", "tortoise+hare"], "Task 11.3: Relay teams")
    expect_opening(
        run(student.race, ["frog+hare", "tortoise+hare"], [6, 1, 6, 1, 1, 1], ["", "1"]),
        """Lane 1: the frog jumps to 6.
        Lane 2: the tortoise walks to 2.
        Lane 1: the frog sits on the carrot.
        Lane 1: the frog jumps to 14.
        Lane 1: the frog slides in the mud, on to 16.
        Lane 1: the hare takes over.
        Lane 2: the tortoise walks to 4.
        Lane 1: the hare runs to 17.""",
    )


@check("11.3")
def test_no_handover_before_halfway():
    """On square 9, the first animal goes on"""
    expect_begun(["hare+tortoise", "frog"], "Task 11.3: Relay teams")
    expect_opening(
        run(student.race, ["hare+tortoise", "frog"], [5, 1, 4, 1]),
        """Lane 1: the hare runs to 5.
        Lane 2: the frog crouches.
        Lane 1: the hare runs to 9.
        Lane 2: the frog crouches.""",
    )


def last_lines_about(lane, lines):
    """The last two lines that tell what this lane's animal did."""
    return [line for line in lines if line.startswith(f"Lane {lane}")][-2:]


@check("11.3")
def test_first_animal_can_win():
    """A first animal that reaches the finish in one jump wins, and does not hand over"""
    expect_begun(["frog+hare", "frog"], "Task 11.3: Relay teams")
    lines = run(student.race, ["frog+hare", "frog"], [1] * 28 + [6])
    expect(last_lines_about(1, lines), ["Lane 1: the frog jumps to 20.", "Lane 1: the frog wins!"])


def pictures_of(lane, lines):
    """This lane's line in the first two pictures of the track."""
    return Lines([line for line in lines if line.startswith(f"{lane} ")][:2])


@check("11.3")
def test_picture_names_the_runner():
    """The picture of the track names the animal that has the lane"""
    expect_begun(["hare+tortoise", "frog"], "Task 11.3: Relay teams")
    lines = run(student.race, ["hare+tortoise", "frog"], [5])
    expect_lines(
        pictures_of(1, lines),
        ["1 █████░░░░░░░░░░░░░░░ hare", "1 ██████████░░░░░░░░░░ tortoise"],
    )


@check("11.3")
def test_unknown_animal_in_a_team():
    """An unknown animal in a team raises ValueError before the race starts"""
    expect_begun(["hare+tortoise", "frog"], "Task 11.3: Relay teams")
    for names in [["hare+snail", "frog"], ["frog", "snail+hare"]]:
        console = ScriptedConsole()
        with expect_error(ValueError):
            student.race(names, console, LoadedRoller(d6=[4]))
        expect(list(story(console)), [])


def plain_races_share_nothing():
    """Whether your races without teams share nothing.

    If they share state, that is task 11.1's mistake, and it costs no later task.
    """
    race = ["hare", "frog", "tortoise"], [5, 4, 2, 6], ["3"]
    console = BusyConsole(*race[2], meanwhile=lambda: run(student.race, ["frog", "hare"], [6, 3]))
    try:
        student.race(list(race[0]), console, LoadedRoller(d6=race[1]))
        return story(console) == story_alone(*race)
    except Exception:
        return False


@check("11.3")
def test_teams_stay_in_their_own_race():
    """The teams of one race change no other race"""
    expect_begun(["hare+tortoise", "frog"], "Task 11.3: Relay teams")
    names, rolls = ["hare+tortoise", "frog+hare"], [5, 4, 2]
    if plain_races_share_nothing():
        got = story_with_races_in_between(names, rolls, [], ["frog+frog", "tortoise+frog"])
        expect_lines(got, story_alone(names, rolls, []))


@check("11.4")
def test_first_player_is_asked():
    """Five cards each are dealt, one at a time, and the first player is asked to choose"""
    deck = "3H KS 5C AS 9D 10S 10H 9S 4C QS 5H 2D".split()
    ann, bo = players(2)
    student.play_last_card(deck, [ann, bo], ScriptedConsole())
    expect_question(question(ann, 1), "3H 5C 9D 10H 4C", "5H", "3H 5C 10H")


@check("11.4")
def test_chosen_card_is_played():
    """The chosen card leaves the hand, becomes the top card, and is shown with the name"""
    deck = stacked_deck(["3H 10H 4C 6C 7C", "KS AS 10S 9S QS"], top="5H")
    ann, bo, console = ScriptedPlayer("Ann", "10H"), ScriptedPlayer("Bo", None), ScriptedConsole()
    student.play_last_card(deck, [ann, bo], console)
    expect_question(question(bo, 1), "KS AS 10S 9S QS", "10H", "10S")
    expect_question(question(ann, 2), "3H 4C 6C 7C", "10H", "3H")
    is_shown = any(mentions(text, "Ann") and mentions(text, "10H") for text in console.shown)
    expect_that(console.shown, is_shown, "a text that holds 'Ann' and '10H'")
    expect(console.prompts, [])


@check("11.4")
def test_turns_go_round():
    """The turns go round the players, in order"""
    hands = ["2H 6H 9C 10C KC", "JH 7H 9D 10D KD", "QH 4H 9S 10S KS", "8H 3H AC AD AS"]
    got = choices_in(student.play_last_card, stacked_deck(hands, top="5H"), 4)
    expect(got, Text("Ann:2H Bo:JH Cy:QH Di:8H Ann:6H Bo:7H Cy:4H Di:3H"))


@check("11.4")
def test_player_with_no_allowed_card_draws():
    """A player with no allowed card is not asked, draws one, and cannot play it in that turn"""
    deck = stacked_deck(["9C 10C KC AC 8C", "3H KS AS 10S 9S"], top="5H", stock="4H 7D")
    ann, bo = players(2)
    student.play_last_card(deck, [ann, bo], ScriptedConsole())
    expect_question(question(ann, 1), "9C 10C KC AC 8C 4H", "3H", "4H")


@check("11.4")
def test_any_other_reply_draws():
    """A player who returns anything but an allowed card draws instead"""
    for reply in [None, "KC", "AH", "banana"]:
        deck = stacked_deck(["3H 9C 10C KC AC", "KS AS 10S 9S QS"], top="5H", stock="7D 6D")
        ann, bo = ScriptedPlayer("Ann", reply), ScriptedPlayer("Bo")
        student.play_last_card(deck, [ann, bo], ScriptedConsole())
        expect_question(question(ann, 2), "3H 9C 10C KC AC 7D", "5H", "3H")


@check("11.4")
def test_game_ends_with_a_last_card():
    """The game ends as soon as a player has no cards"""
    deck = stacked_deck(["2H 3H 4H 6H 7H", "8H 9H 10H JH QH"], top="5H", stock="KH AH")
    got = choices_in(student.play_last_card, deck, 2)
    expect(got, Text("Ann:2H Bo:8H Ann:3H Bo:9H Ann:4H Bo:10H Ann:6H Bo:JH Ann:7H"))


@check("11.4")
def test_game_goes_on_until_all_have_passed():
    """With an empty stock, the game goes on until all the players have passed, one after another"""
    hands = ["9C 10C KC AC QC", "9D 10D KD AD QD", "3H 4H 6H 7H KS"]
    got = choices_in(student.play_last_card, stacked_deck(hands, top="5H"), 3)
    expect(got, Text("Cy:3H Cy:4H Cy:6H Cy:7H"))


@check("11.4")
def test_drawing_is_not_passing():
    """A player who draws has not passed, even if that was the last card of the stock"""
    deck = stacked_deck(["9C 10C KC AC QC", "9D 10D KD AD QD"], top="5H", stock="2S 3S 4H")
    expect(choices_in(student.play_last_card, deck, 2), Text("Ann:4H"))


@check("11.4")
def test_refusing_with_an_empty_stock_is_a_pass():
    """A player who does not play when the stock is empty has passed"""
    deck = stacked_deck(["3H 9C 10C KC AC", "4H KS AS 10S 9S"], top="5H")
    ann, bo = ScriptedPlayer("Ann", None), ScriptedPlayer("Bo", None)
    student.play_last_card(deck, [ann, bo], ScriptedConsole())
    expect([len(ann.questions), len(bo.questions)], [1, 1])


@check("11.4")
def test_one_pass_each_ends_the_game():
    """After the last card that is played, the game ends when each player has passed once"""
    deck = stacked_deck(["3H 6H 10C KC AC", "4H KS AS 10S 9S"], top="5H")
    ann, bo = ScriptedPlayer("Ann", "3H", None), ScriptedPlayer("Bo", None)
    student.play_last_card(deck, [ann, bo], ScriptedConsole())
    expect([len(ann.questions), len(bo.questions)], [2, 1])


@check("11.4")
def test_players_may_share_a_name():
    """Two players with one name each have their own hand"""
    deck = stacked_deck(["3H 9C 10C KC AC", "4H KS AS 10S 9S"], top="5H")
    first, second = ScriptedPlayer("Ann"), ScriptedPlayer("Ann")
    student.play_last_card(deck, [first, second], ScriptedConsole())
    expect_question(question(first, 1), "3H 9C 10C KC AC", "5H", "3H")
    expect_question(question(second, 1), "4H KS AS 10S 9S", "3H", "4H")


def game_of(written_names, deck, **rules):
    """Every question of a game between players with these names, and its result."""
    group = [ScriptedPlayer(name) for name in written_names.split()]
    points = student.play_last_card(deck, group, ScriptedConsole(), **rules)
    return questions_put_to(group), points


@check("11.4")
def test_names_change_no_turn():
    """A whole game goes the same way when the players have the same name

    A name does not say which object is meant. A player's place in the list does.
    """
    for size in [52, 22]:
        got, _ = game_of("Ann Ann Ann", shuffled(21)[:size])
        expect_lines(got, game_of("Ann Bo Cy", shuffled(21)[:size])[0])


@check("11.4")
def test_no_game():
    """A wrong number of players, or too few cards, raises ValueError"""
    for count, size in [(1, 52), (0, 52), (5, 52), (2, 10), (3, 15), (2, 0)]:
        group = [ScriptedPlayer("Ann") for _ in range(count)]
        with expect_error(ValueError):
            student.play_last_card(shuffled(1)[:size], group, ScriptedConsole())


@check("11.4")
def test_whole_games():
    """Whole games follow the rules"""
    for seed, count, choices in WHOLE_GAMES:
        expect(choices_in(student.play_last_card, shuffled(seed), count), Text(choices))


@check("11.5")
def test_points_for_the_cards_left():
    """Each player gets points for the cards left in their hand, and the winner gets 0"""
    hands = ["JC QC KC 10C AC", "2H 3H 4H 6H 7H"]
    deck = stacked_deck(hands, top="5H", stock="8S 9S 10S AS AD KD")
    expect(student.play_last_card(deck, players(2), ScriptedConsole()), [70, 0])


@check("11.5")
def test_points_when_all_have_passed():
    """When all have passed, every player gets points, also for the cards that they drew"""
    deck = stacked_deck(["2C 3C 4C 6C 7C", "JS QS KS AS 10S"], top="5H", stock="8D 9D AD")
    expect(student.play_last_card(deck, players(2), ScriptedConsole()), [31, 50])


@check("11.5")
def test_points_of_players_who_share_a_name():
    """Two players with one name each get their own points"""
    deck = stacked_deck(["2C 3C 4C 6C 7C", "JS QS KS AS 10S"], top="5H")
    first, second = ScriptedPlayer("Ann"), ScriptedPlayer("Ann")
    expect(student.play_last_card(deck, [first, second], ScriptedConsole()), [22, 41])


@check("11.6")
def test_callers_things_are_left_alone():
    """The game changes neither list, and adds nothing to a player

    The deck and the players are the caller's, who may want them for another game.
    """
    deck, ann, bo = shuffled(1), ScriptedPlayer("Ann"), ScriptedPlayer("Bo")
    group = [ann, bo]
    student.play_last_card(deck, group, ScriptedConsole())
    expect(deck, shuffled(1))
    expect(group, [ann, bo])
    expect(sorted(vars(ann)), ["name", "questions", "replies"])


def game_in_which_ann(meddle, **rules):
    """Every question of a game, and its result. Ann calls `meddle(hand, allowed)` in each turn."""
    group = [Meddler("Ann", meddle), ScriptedPlayer("Bo"), ScriptedPlayer("Cy")]
    points = student.play_last_card(shuffled(3), group, ScriptedConsole(), **rules)
    asked = [f"{player.name}: {question}" for player in group for question in player.questions]
    return Lines([*asked, f"(it returns {points})"])


def plays_fairly(hand, allowed):
    """Ann changes nothing."""
    pass


def empties_her_lists(hand, allowed):
    """Ann removes every card from both lists."""
    hand.clear()
    allowed.clear()


@check("11.6")
def test_emptying_the_lists_changes_nothing():
    """A player who empties the lists that they are given changes nothing

    Encapsulation: whoever holds the real hand can throw their cards away, and win.
    """
    expect_lines(game_in_which_ann(empties_her_lists), game_in_which_ann(plays_fairly))


def only_names_the_king_of_clubs(hand, allowed):
    """Ann returns KC, which is not allowed."""
    return "KC"


def adds_the_king_of_clubs(hand, allowed):
    """Ann adds KC to `allowed`, and returns it."""
    allowed.append("KC")
    return "KC"


@check("11.6")
def test_adding_to_allowed_changes_nothing():
    """A card that a player adds to `allowed` is still not allowed"""
    deck = stacked_deck(["3H 9C 10C KC AC", "4H KS AS 10S 9S"], top="5H")
    ann, bo = Meddler("Ann", only_names_the_king_of_clubs), ScriptedPlayer("Bo")
    student.play_last_card(list(deck), [ann, bo], ScriptedConsole())
    cheat, other = Meddler("Ann", adds_the_king_of_clubs), ScriptedPlayer("Bo")
    student.play_last_card(deck, [cheat, other], ScriptedConsole())
    expect_that(question(other, 1), other.questions == bo.questions, repr(question(bo, 1)))


def plays_another_game(**rules):
    """In her turn, Ann plays a whole other game. It must go as it does alone."""
    alone = choices_in(student.play_last_card, shuffled(4), 4, **rules)
    return lambda *_: expect(choices_in(student.play_last_card, shuffled(4), 4, **rules), alone)


@check("11.6")
def test_two_games_share_nothing():
    """A game goes the same way when other games are played while it waits

    Each game needs objects of its own. A global variable, or one kept on a class, is shared by all.
    """
    expect_lines(game_in_which_ann(plays_another_game()), game_in_which_ann(plays_fairly))


def game_that_ann_refuses(is_busy):
    """Every question of a game in which Ann plays 3H, and then nobody plays a card. If
    `is_busy`, the three players play another game in each of her turns.
    """
    is_in_another_game = False

    def take_turn(hand, allowed):
        nonlocal is_in_another_game
        if is_in_another_game:
            return None
        if is_busy:
            is_in_another_game = True
            play_unnoticed(group)
            is_in_another_game = False
        return "3H" if "3H" in allowed else "no card"

    def refuse(hand, allowed):
        return None if is_in_another_game else "no card"

    console = ScriptedConsole()
    group = [Meddler("Ann", take_turn), Meddler("Bo", refuse), ScriptedPlayer("Cy")]
    hands = ["3H 4H 6H 7H 8H", "KH AS 10S 9S QS", "KC AC 10C 9C QC"]
    points = student.play_last_card(stacked_deck(hands, "5H", "2D 4D 6D"), group, console)
    is_shown = any(mentions(text, "Ann") and mentions(text, "3H") for text in console.shown)
    return Lines([*questions_put_to(group), f"(it returns {points})", f"(3H shown: {is_shown})"])


def play_unnoticed(group):
    """A whole game, whose questions the players then forget."""
    questions = [list(player.questions) for player in group]
    student.play_last_card(shuffled(4), list(group), ScriptedConsole())
    for player, earlier_questions in zip(group, questions, strict=True):
        player.questions = earlier_questions


@check("11.6")
def test_same_players_in_two_games():
    """A game goes the same way when its own players play another game while it waits"""
    expect_lines(game_that_ann_refuses(is_busy=True), game_that_ann_refuses(is_busy=False))


def plain_games_share_nothing():
    """Whether your games pass task 11.6.

    If they share state, that mistake costs no later task.
    """
    try:
        return game_in_which_ann(plays_unwatched_game) == game_in_which_ann(plays_fairly)
    except Exception:
        return False


def plays_unwatched_game(hand, allowed):
    student.play_last_card(shuffled(4), players(4), ScriptedConsole())


def expect_parameter(name):
    """A task that adds a parameter is still to do until the function has it."""
    parameters = inspect.signature(student.play_last_card).parameters.values()
    if not any(each.name == name or each.kind is each.VAR_KEYWORD for each in parameters):
        message = f"Still to do: play_last_card() has no parameter called {name} yet."
        raise Verdict(message, todo=True)


@check("11.7")
def test_eight_is_always_allowed():
    """An 8 is always allowed, and the next card must fit it"""
    expect_parameter("action_cards")
    deck = stacked_deck(["9C 8D 10C KC AC", "4H 3D AS 10S 9S"], top="5H")
    ann, bo = players(2)
    student.play_last_card(deck, [ann, bo], ScriptedConsole(), action_cards=True)
    expect_question(question(ann, 1), "9C 8D 10C KC AC", "5H", "8D")
    expect_question(question(bo, 1), "4H 3D AS 10S 9S", "8D", "3D")


@check("11.7")
def test_jack_skips_a_player():
    """After a jack, the next player misses one turn"""
    expect_parameter("action_cards")
    deck = stacked_deck(["JH 3H 9C 10C KC", "4H 7H 9D 10D KD", "6H AS 9S 10S KS"], top="5H")
    got = choices_in(student.play_last_card, deck, 3, action_cards=True)
    expect(got, Text("Ann:JH Cy:6H Ann:3H Bo:4H Bo:7H"))


@check("11.7")
def test_queen_turns_the_play_around():
    """A queen turns the direction of play around, and a second one turns it back"""
    expect_parameter("action_cards")
    hands = ["QH 3H 9C 10C KC", "4H 7D 9S 10S KS", "6H 6D AS AC JS", "7H QD 2S 2C JC"]
    got = choices_in(student.play_last_card, stacked_deck(hands, top="5H"), 4, action_cards=True)
    expect(got, Text("Ann:QH Di:7H Cy:6H Bo:4H Ann:3H"))
    hands = ["QH 4D 9C 10C KC", "3D 9S 10S KS AS", "QD 6D AC JC JS"]
    got = choices_in(student.play_last_card, stacked_deck(hands, top="5H"), 3, action_cards=True)
    expect(got, Text("Ann:QH Cy:QD Ann:4D Bo:3D Cy:6D"))


@check("11.7")
def test_queen_with_two_players():
    """With two players, a queen changes nothing"""
    expect_parameter("action_cards")
    deck = stacked_deck(["QH 3H 9C 10C KC", "4H AS 9S 10S KS"], top="5H")
    expect(
        choices_in(student.play_last_card, deck, 2, action_cards=True), Text("Ann:QH Bo:4H Ann:3H")
    )


@check("11.7")
def test_two_makes_the_next_player_draw():
    """After a 2, the next player draws two cards, or all that there are, and misses a turn"""
    expect_parameter("action_cards")
    for stock, drawn in [("6D 7D JD", " 6D 7D"), ("6D", " 6D"), ("", "")]:
        deck = stacked_deck(["2H 3H 9C 10C KC", "4H 2S 9S 10S KS"], top="5H", stock=stock)
        ann, bo = players(2)
        student.play_last_card(deck, [ann, bo], ScriptedConsole(), action_cards=True)
        expect_question(question(bo, 1), "4H 2S 9S 10S KS" + drawn, "3H", "4H")


@check("11.7")
def test_missed_turn_is_not_a_pass():
    """A missed turn is not a pass"""
    expect_parameter("action_cards")
    deck = stacked_deck(["JH AC 9C 10C KC", "4H AS 9S 10S KS"], top="5H")
    expect(choices_in(student.play_last_card, deck, 2, action_cards=True), Text("Ann:JH Bo:4H"))


@check("11.7")
def test_first_top_card_does_not_act():
    """The first top card does nothing"""
    expect_parameter("action_cards")
    for top in ["JH", "2H", "QH"]:
        hands = ["3H AC 9C 10C KC", "4H AD 9D 10D KD", "6H AS 9S 10S KS"]
        got = choices_in(student.play_last_card, stacked_deck(hands, top), 3, action_cards=True)
        expect(got, Text("Ann:3H Bo:4H Cy:6H"))


@check("11.7")
def test_last_card_does_not_act():
    """A 2 that is a player's last card makes nobody draw"""
    expect_parameter("action_cards")
    stock = "9C 10C KC AC 9D 10D"
    deck = stacked_deck(["3H 4H 6H 7H 5H", "KS AS 10S 9S QS"], "7C", stock)
    after_a_five = student.play_last_card(deck, players(2), ScriptedConsole(), action_cards=True)
    deck = stacked_deck(["3H 4H 6H 7H 2H", "KS AS 10S 9S QS"], "7C", stock)
    after_a_two = student.play_last_card(deck, players(2), ScriptedConsole(), action_cards=True)
    expect(after_a_two, after_a_five)


@check("11.7")
def test_whole_games_with_action_cards():
    """Whole games with action cards follow the rules"""
    expect_parameter("action_cards")
    for seed, count, choices in WHOLE_GAMES_WITH_ACTION_CARDS:
        got = choices_in(student.play_last_card, shuffled(seed), count, action_cards=True)
        expect(got, Text(choices))


@check("11.7")
def test_names_change_no_action():
    """Action cards act on the right player when the players have the same name"""
    expect_parameter("action_cards")
    deck = shuffled(57)
    if game_of("Ann Ann Ann", list(deck))[0] == game_of("Ann Bo Cy", list(deck))[0]:  # task 11.4
        got, _ = game_of("Ann Ann Ann", list(deck), action_cards=True)
        expect_lines(got, game_of("Ann Bo Cy", list(deck), action_cards=True)[0])


@check("11.7")
def test_action_cards_stay_in_their_own_game():
    """Action cards in one game change no other game"""
    expect_parameter("action_cards")
    if plain_games_share_nothing():
        for own in [False, True]:
            alone = game_in_which_ann(plays_fairly, action_cards=own)
            got = game_in_which_ann(plays_another_game(action_cards=True), action_cards=own)
            expect_lines(got, alone)


@check("11.8")
def test_variant_decides_the_deal_and_what_fits():
    """The variant says how many cards are dealt, and which are allowed

    Interfaces: your game works with rules that were written after it, by somebody else.
    """
    expect_parameter("variant")
    deck = stacked_deck(["5S 9D 10H", "KS AS 2C"], top="5H")
    ann, bo = players(2)
    student.play_last_card(deck, [ann, bo], ScriptedConsole(), variant=SameColour())
    expect_question(question(ann, 1), "5S 9D 10H", "5H", "9D 10H")
    deck = stacked_deck(["3H 6S 10C", "2C 7D 4S"], top="5H")
    got = choices_in(student.play_last_card, deck, 2, variant=OnlyUpwards())
    expect(got, Text("Ann:6S Bo:7D Ann:10C"))


@check("11.8")
def test_variant_decides_the_points():
    """The variant says what the cards that are left count"""
    expect_parameter("variant")
    deck = stacked_deck(["2C", "3H", "KS"], top="5H")
    points = student.play_last_card(deck, players(3), ScriptedConsole(), variant=NewSuitEachTime(1))
    expect(points, [0, 25, -1])


@check("11.8")
def test_variant_decides_how_many_cards_are_needed():
    """A deck that is too small for the variant's hands raises ValueError"""
    expect_parameter("variant")
    with expect_error(ValueError):
        student.play_last_card(
            shuffled(1)[:14], players(2), ScriptedConsole(), variant=NewSuitEachTime(7)
        )


@check("11.8")
def test_variant_with_action_cards():
    """A variant can be used together with action cards"""
    expect_parameter("variant")
    expect_parameter("action_cards")
    deck = stacked_deck(["8S JC 3H", "4C KH 6S"], top="5H")
    got = choices_in(student.play_last_card, deck, 2, action_cards=True, variant=SameColour())
    expect(got, Text("Ann:8S Bo:4C Ann:JC Bo:6S"))


@check("11.8")
def test_variant_stays_in_its_own_game():
    """A variant in one game changes no other game"""
    expect_parameter("variant")
    if plain_games_share_nothing():
        alone = game_in_which_ann(plays_fairly)
        expect_lines(game_in_which_ann(plays_another_game(variant=NewSuitEachTime(7))), alone)
