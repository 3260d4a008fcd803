from classroom.activities.challenge.models import Best, Run
from classroom.activities.challenge.selectors import best_of
from classroom.operations.privacy.selectors.holdings import sheets_on
from classroom.operations.privacy.services.children import erase_child
from classroom.operations.privacy.services.merging import merge_children
from tests.classroom.activities.challenge.player import Player
from tests.factories.people import EnrollmentFactory


def test_the_export_has_the_bests_and_the_run_so_far(player):
    player.start()
    player.finish(milliseconds=30_250)
    player.start("west")
    player.tap(player.wrong[0])
    player.tap(target := player.run.target)
    sheets = {sheet.key: str(list(sheet.rows())) for sheet in sheets_on(player.student)}
    assert "'AZ NM OK TX', 4, 121" in sheets["map_bests"]
    assert f"{target} 1" in sheets["map_run"]
    assert sheets["answers"].count("Named on the map (not counted)") == 1


def test_a_merge_keeps_the_better_best_and_the_later_run_and_erasing_takes_both(player):
    duplicate = Player(EnrollmentFactory(school_class=player.child.school_class))
    for each, misses in ((player, 2), (duplicate, 1)):
        each.start()
        each.finish(misses)
    merge_children(player.child, duplicate.child)
    assert best_of(player.student.pk, "AZ NM OK TX", "states").score == 3
    assert player.run.score == 3
    erase_child(player.student)
    assert not Best.objects.exists()
    assert not Run.objects.exists()
