from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.activities.cards.words.models import ClassWord
from classroom.people.rosters.channels import class_channel
from classroom.people.rosters.locks import lock_class
from classroom.people.rosters.models import Enrollment, SchoolClass
from classroom.web.live import publish
from geography.lexicon import WordError, check_new_word, load_lexicon

MAX_WAITING_PER_CHILD = 5
MAX_ALLOWED_PER_CLASS = 500

PROBLEMS = {
    "too-short": gettext_lazy("A word needs at least 3 letters."),
    "too-long": gettext_lazy("A word can have at most 24 letters."),
    "unspellable": gettext_lazy(
        "The deck does not have the letters to spell that. It has no digits."
    ),
    "offensive": gettext_lazy("That word cannot go on the list."),
}


def new_word_letters(school_class: SchoolClass, text: str) -> str:
    """The letters of a word that could join the class list. Raises `ValidationError`."""
    try:
        letters = check_new_word(text)
    except WordError as error:
        raise ValidationError(PROBLEMS[error.code]) from error
    on_class_list = school_class.words.filter(letters=letters, allowed=True)
    if load_lexicon().get(letters) or on_class_list.exists():
        raise ValidationError(_("%(word)s is already on the list.") % {"word": letters})
    return letters


@transaction.atomic
def suggest_word(enrollment: Enrollment, letters: str) -> None:
    lock_class(enrollment.school_class_id)
    if enrollment.suggestions.count() >= MAX_WAITING_PER_CHILD:
        raise ValidationError(_("Your teacher has not looked at your other words yet."))
    ClassWord.objects.get_or_create(
        school_class=enrollment.school_class, letters=letters, defaults={"suggested_by": enrollment}
    )
    publish.refresh(class_channel(enrollment.school_class_id))


@transaction.atomic
def allow_word(school_class: SchoolClass, letters: str) -> None:
    lock_class(school_class.pk)
    if school_class.words.filter(allowed=True).count() >= MAX_ALLOWED_PER_CLASS:
        raise ValidationError(
            _("A class can add at most %(limit)d words. Remove one first.")
            % {"limit": MAX_ALLOWED_PER_CLASS}
        )
    ClassWord.objects.update_or_create(
        school_class=school_class, letters=letters, defaults={"allowed": True, "suggested_by": None}
    )
    publish.refresh(class_channel(school_class.pk))


@transaction.atomic
def drop_word(word: ClassWord) -> None:
    """Games already under way keep the word."""
    lock_class(word.school_class_id)
    word.delete()
    publish.refresh(class_channel(word.school_class_id))
