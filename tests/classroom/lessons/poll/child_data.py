from classroom.people.holdings import BY_ENROLLMENT, Holding, Holdings
from tests.classroom.lessons.poll.models import Vote


def merge_votes(kept, duplicate):
    duplicate.votes.exclude(poll__votes__enrollment=kept).update(enrollment=kept)


class PollHoldings(Holdings):
    tables = (Holding("votes", "Votes", Vote, BY_ENROLLMENT, merge_enrollments=merge_votes),)
