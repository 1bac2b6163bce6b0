"""Tests of stage 7's Vampire, with scripted dice."""

import run_button  # lets you run this file by itself

import pytest

from ..given.fakes import LoadedRoller
from ..given.moves import Attack
from ..s7_combat.fighters import Vampire


@pytest.fixture
def vampire() -> Vampire:
    """Its Charm always fails. It attacks with 11, and defends with 4."""
    return Vampire(LoadedRoller(d2=[2], d12=[11], d6=[4]))


def test_it_attacks_with_a_twelve_sided_die(vampire: Vampire) -> None:
    assert vampire.attack().roll == 11


@pytest.mark.parametrize(("roll", "damage", "strength"), [(10, 5, 13), (2, 0, 18), (30, 25, 0)])
def test_the_damage_rule(vampire: Vampire, roll: int, damage: int, strength: int) -> None:
    assert vampire.defend(Attack(roll)).damage == damage
    assert vampire.strength == strength


def test_a_lethal_attack_takes_all_its_strength(vampire: Vampire) -> None:
    vampire.defend(Attack(12, lethal=True))
    assert vampire.strength == 0
    assert not vampire.is_alive


@pytest.mark.parametrize("attack", [Attack(12), Attack(12, lethal=True)])
def test_charm_stops_any_attack(attack: Attack) -> None:
    vampire = Vampire(LoadedRoller(d2=[1]))
    defense = vampire.defend(attack)
    assert defense.ability == "Charm"
    assert defense.damage == 0
    assert vampire.strength == 18
