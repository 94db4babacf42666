"""Where an @ line goes, what it reaches back to, and how its deeds follow one another."""

import pytest

from solo.referee.dungeon.founding import found_site
from solo.referee.fights.state import Encounter
from solo.referee.model.campaign import TURN
from solo.story.threads import Thread

QUIET = [6] * 12
GAMES = ["barrows", "minimal", "stew"]


def hint(t, sentence):
    return t.notebook.preview(f"@ {sentence}")


def holds(t, name, thing):
    return any(item.name == thing for member in t.game.party if member.name == name for item in member.pack)


@pytest.mark.parametrize("rules", GAMES)
def test_colour_is_written_down_with_no_roll_and_no_menu(scene, rules):
    t = scene("dungeon", rules)
    for sentence in ("Hild glances over at Brand", "I pace about, muttering", "I walk up to the idol"):
        assert t(f"/preview @ {sentence}").data["command"] is None
        reply = t(f"@ {sentence}")
        assert (reply.text, reply.rolls, reply.data) == (f"@ {sentence}", [], {})


@pytest.mark.parametrize("rules", GAMES)
def test_an_attempt_with_no_command_is_ruled_on(scene, rules):
    t = scene("dungeon", rules)
    foreseen = t("/preview @ Hild tries to vault over the fountain").data
    assert foreseen["command"] == "try"
    assert 0 < foreseen["chance"] < 1 and foreseen["stakes"]
    assert t("/preview /try vault over the fountain --as Hild").data == foreseen
    assert t("@ Hild tries to vault over the fountain").outcome in ("success", "failure")


def test_each_deed_is_done_in_order_and_read_where_it_happens(scene):
    t = scene()
    assert "then /search" in hint(t, "we go south and search the place").text
    t("@ we go south and search the place", QUIET)
    assert "The larder has been searched" in t.refused("/search")


def test_a_failure_stops_the_rest_and_says_so(scene):
    t = scene()
    before = t.game.calendar.seconds
    reply = t("@ Brand kicks the oak door in, then searches the room --dice 1", QUIET)
    assert "Not done: /search --as Brand" in reply.text
    assert t.game.calendar.seconds == before + TURN


def test_a_later_deed_that_is_refused_leaves_the_earlier_standing(scene):
    t = scene("town")
    reply = t("@ Hild buys a lantern and sells the crown jewels")
    assert holds(t, "Hild", "lantern")
    assert "Not done: /sell" in reply.text
    t.reopen()
    assert holds(t, "Hild", "lantern")


def test_all_of_a_list_is_handed_over(scene):
    t = scene("town")
    t("@ Brand passes the crowbar, the spike and the shield to Osric")
    assert all(holds(t, "Osric", thing) for thing in ("crowbar", "spike", "shield"))


def test_one_shields_another_while_he_casts(scene):
    t = scene("fight")
    text = hint(t, "Brand protects Osric while he casts sleep").text
    assert text.startswith("/guard --as Brand --wait") and "then /cast sleep --as Osric" in text


def test_a_round_of_a_fight_interrupts(scene):
    t = scene("fight")
    before = t.game.maybe(Encounter).round
    assert "Not done: /flee" in t("@ Brand guards, and then we run away").text
    assert t.game.maybe(Encounter).round == before + 1


@pytest.mark.parametrize("first", ["@ Brand kicks the oak door --dice 1", "/force east --as Brand --dice 1"])
def test_again_and_it_reach_back(scene, first):
    t = scene()
    t(first, QUIET)
    t("@ Brand swears")
    assert hint(t, "try again").text.startswith("/force east --as Brand ")
    assert hint(t, "Hild has a go").text.startswith("/force east --as Hild ")
    t("/undo")
    assert hint(t, "I listen at it").text.startswith("/listen east")


def test_it_is_what_the_player_last_wrote_of(scene):
    t = scene()
    t("Brand can't take his eyes off the lever.")
    assert hint(t, "Brand pulls it").text.startswith("/pull lever")


def test_him_is_whoever_was_last_spoken_with(scene):
    t = scene("town")
    speaker = t("@ I ask the innkeeper who rules here").data["speaker"]
    assert t("@ I ask him about the roads").data["speaker"] == speaker
    assert t('@ "And what do you charge for a bed?"').data["speaker"] == speaker


def test_what_is_said_is_not_done(scene):
    t = scene("town")
    text = hint(t, "I tell the innkeeper that we will buy torches and set out for the dungeon").text
    assert text.startswith("/talk the innkeeper") and "then /" not in text
    assert "then /buy" in hint(t, "I thank the innkeeper and buy a torch").text


@pytest.mark.parametrize(
    ("words", "option"),
    [("the second", "/examine iron chest"), ("1", "/search"), ("the last one", "/examine iron chest")],
)
def test_an_offer_can_be_taken_in_words(scene, words, option):
    t = scene()
    t("@ I check the chest")
    assert f"Chosen: {option}" in t(f"@ {words}", QUIET).text


def test_a_direction_answers_which_way(scene):
    t = scene()
    t("@ I spike a door")
    assert "Chosen: /spike east" in t("@ the east one", QUIET).text


@pytest.mark.parametrize(
    ("words", "option"),
    [
        ("I let my shield shatter", "Sunder the shield"),
        ("Brand grits his teeth and takes the hit", "Take the blow"),
        ("I won't give up the shield", "Take the blow"),
    ],
)
def test_a_choice_that_blocks_play_can_be_answered_in_words(scene, words, option):
    from solo.core.choice import Option

    t = scene()
    with t.arrange() as game:
        game.offer("Which?", [Option("Sunder the shield (no damage)"), Option("Take the blow")])
    assert "A choice is waiting" in t.refused("@ we go south")
    assert f"Chosen: {option}" in t(f"@ {words}").text


@pytest.mark.parametrize(
    ("line", "written"),
    [("@(Hild) listens at the oak door", "Hild listens at the oak door"), ("@(Hild) I grin", "Hild: I grin")],
)
def test_the_journal_says_who_acts(scene, line, written):
    assert scene()(line, QUIET).text.startswith(f"@ {written}")


def test_only_the_sum_demanded_pays_a_toll(scene):
    t = scene("meeting")
    with t.arrange() as game:
        game.the(Encounter).demand = 30
    assert hint(t, "we pay them").text.startswith("/parley pay")
    for offer in ("I offer them 5 coins", "I offer them my rope instead", "I offer to wrestle for it"):
        assert not hint(t, offer).text.startswith("/parley pay")


def test_a_line_can_answer_an_offer_and_go_on(scene):
    t = scene()
    t("@ I spike a door")
    reply = t("@ the east one, and then we search the room", QUIET)
    assert "Chosen: /spike east" in reply.text
    assert "The porch has been searched" in t.refused("/search")


def test_a_question_of_its_own_holds_up_the_rest_of_the_line(scene):
    t = scene()
    assert "Not done: /search" in t("@ I spike a door and then search the room").text
    assert t.game.choice


def test_that_place_is_the_one_last_spoken_of(scene):
    t = scene("town")
    with t.arrange() as game:
        found_site(game, name="the Weeping Stair")
    t("The carter won't go near the Weeping Stair.")
    for sentence in ("we head for that place", "let's go there"):
        assert hint(t, sentence).text.startswith("/delve the Weeping Stair")
    assert "Where to? Enter offers /delve the Weeping Stair or" in hint(t, "we set out").text


def test_a_step_back_leaves_a_melee_but_is_otherwise_colour(scene):
    t = scene()
    t("/fight 2 goblins --engaged")
    assert hint(t, "Brand edges backwards").text.startswith("/withdraw --as Brand")
    assert hint(scene("fight", "minimal"), "Brand edges backwards").command is None


@pytest.mark.parametrize("rules", GAMES)
def test_hiding_in_a_fight_takes_the_round(scene, rules):
    t = scene("dungeon", rules)
    t("/fight 2 dummies --hd 1 --hp 900 --morale 12")
    before = t.game.maybe(Encounter).round
    assert t("@ Hild hides").data["approach"] == "stealth"
    assert t.game.maybe(Encounter).round == before + 1


def test_a_deed_that_lacks_its_means_is_refused_even_in_town(scene):
    t = scene("town")
    t("A statue stands in the square.")
    assert "There is no" in t.refused("@ I tie the net to the statue")


def test_what_is_found_can_be_examined_and_what_is_shot_need_be_no_foe(scene):
    t = scene()
    t("A ledger lies under a chandelier.")
    assert hint(t, "I find the ledger and examine it").text.startswith("/examine ledger")
    t("/fight 2 goblins")
    assert hint(t, "Hild shoots the chandelier").command == "try"


def test_to_climb_up_what_was_just_handled_is_not_to_leave(scene):
    t = scene()
    t("Some crates stand under a ledge.")
    assert "then /try climb" in hint(t, "I stack the crates and climb up").text
    assert hint(t, "I climb up").text.startswith("/go up")


def test_another_is_one_more_of_the_same(scene):
    t = scene()
    t("Clay urns stand in rows.")
    t("@ I smash one urn", QUIET)
    assert "urn" in hint(t, "I smash another").text.partition("·")[0]


def test_to_look_for_someone_known_is_to_go_and_greet_them(scene):
    t = scene("town")
    t("[N:Corwen Pike] keeps the ferry.")
    assert t("@ I go looking for Corwen Pike").data["speaker"] == "Corwen Pike"


@pytest.mark.parametrize(
    "question",
    [
        "where can we buy a crowbar?",
        "where do I get a crowbar",
        "who sells crowbars?",
        "how much is a crowbar?",
    ],
)
def test_asking_after_a_ware_gives_its_price_and_buys_nothing(scene, question):
    reply = scene("town")(f"@ {question}")
    assert reply.data["wares"] == [{"name": "crowbar", "price": 3, "bundle": 1}]
    assert not any(change.entity.startswith("pc:") for change in reply.cell.changes)


def test_asking_where_a_deed_could_be_done_only_offers_it(scene):
    t = scene("town")
    assert t("@ where can we rest").data["choice"] == ["/rest"]
    assert hint(t, "I search for the carrier's cart").command is None


def test_taking_a_ware_that_was_asked_about_offers_to_buy_it(scene):
    t = scene("town")
    t("@ how much is a helm?")
    assert t("@ I'll take it").data["choice"] == ["/buy helm", "/take helm"]


def test_a_further_question_goes_to_whoever_was_spoken_to(scene):
    t = scene("town")
    assert hint(t, "I ask the innkeeper about the road").text.endswith("asks the innkeeper")
    keeper = t("@ I thank the innkeeper and ask if he knows the smith", QUIET).data["speaker"]
    reply = t("@ and who rules here?", QUIET)
    assert (reply.cell.command, reply.data["speaker"], reply.outcome) == ("talk", keeper, "answered")


def test_a_question_after_a_rumour_goes_to_whoever_offered_the_work(start):
    t = start(empty=True)
    t("/pc new")
    patron = t("/rumor").data["speaker"]
    assert patron in t.game.all(Thread)[0].facts["Reward"]
    assert t("@ is it far?", QUIET).data["speaker"] == patron
    assert t("@ let's go").data["choice"] == ["/delve", "/travel explore"]


def test_a_town_is_asked_who_is_in_charge_and_what_is_going_on(start):
    t = start()
    assert f"{t.game.where.name} answers to" in t("@ I ask the smith who is in charge here now", QUIET).text
    assert hint(t, "I ask the smith what has been going on").text.startswith(
        "/talk the smith about what has been going on "
    )
