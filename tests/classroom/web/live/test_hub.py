from classroom.web.live import publish
from classroom.web.live.hub import Hub, Subscription, Update, hub
from classroom.web.live.streams import encode


def subscription():
    return Subscription(wake=lambda: None)


def test_only_changed_fragments_are_sent():
    stream = subscription()
    stream.deliver(Update({"hand": "a", "turn": "1"}, version=1))
    stream.take()
    stream.deliver(Update({"hand": "a", "turn": "2"}, version=2))
    assert stream.take().fragments == {"turn": "2"}


def test_a_slow_client_holds_only_the_latest_of_each_fragment():
    stream = subscription()
    for version in range(1000):
        stream.deliver(Update({"turn": str(version)}, version))
    assert stream.take().fragments == {"turn": "999"}


def test_an_update_that_arrives_late_is_dropped():
    stream = subscription()
    stream.deliver(Update({"turn": "new"}, version=2))
    stream.deliver(Update({"turn": "old"}, version=1))
    assert stream.take().fragments == {"turn": "new"}


def test_updates_reach_only_their_channel_and_leaving_forgets_it():
    own_hub, mine, theirs = Hub(), subscription(), subscription()
    own_hub.subscribe(mine, ["a"])
    own_hub.subscribe(theirs, ["b"])
    own_hub.publish("a", Update(refresh=True))
    own_hub.unsubscribe(mine)
    assert (mine.take().refresh, theirs.take().refresh) == (True, False)
    assert own_hub.watched(["a", "b"]) == ["b"]


def test_line_breaks_in_a_fragment_cannot_forge_an_event():
    sent = encode(Update({"seats": "a\r\n\r\nevent: restart"}))
    assert sent == b"event: fragments\ndata: a    event: restart\n\n"


def test_nothing_is_published_before_the_commit(db, django_capture_on_commit_callbacks):
    stream = subscription()
    hub.subscribe(stream, ["test"])
    with django_capture_on_commit_callbacks(execute=True):
        publish.refresh("test")
        assert not stream.take().refresh
    hub.unsubscribe(stream)
    assert stream.take().refresh


def test_a_seat_that_cannot_be_drawn_costs_the_others_nothing(
    db, django_capture_on_commit_callbacks
):
    broken, sound = subscription(), subscription()
    hub.subscribe(broken, ["broken"])
    hub.subscribe(sound, ["sound"])
    with django_capture_on_commit_callbacks(execute=True):
        publish.fragments(1, {"broken": lambda: 1 / 0, "sound": lambda: {"turn": "1"}})
    hub.unsubscribe(broken)
    hub.unsubscribe(sound)
    assert broken.take().refresh
    assert sound.take().fragments == {"turn": "1"}
