"""A child's secret: three different pictures in order, stored as their numbers."""

import secrets
from collections.abc import Container
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

SECRET_LENGTH = 3


@dataclass(frozen=True, slots=True)
class Picture:
    number: str
    slug: str
    name: "StrOrPromise"


# Printed cards depend on these numbers.
PICTURES = (
    Picture("1", "star", _("Star")),
    Picture("2", "apple", _("Apple")),
    Picture("3", "rocket", _("Rocket")),
    Picture("4", "cactus", _("Cactus")),
    Picture("5", "bell", _("Bell")),
    Picture("6", "whale", _("Whale")),
    Picture("7", "pizza", _("Pizza")),
    Picture("8", "bear", _("Bear")),
    Picture("9", "boat", _("Boat")),
)
_BY_NUMBER = {picture.number: picture for picture in PICTURES}


def new_secret(unlike: Container[str] = ()) -> str:
    while True:
        secret = "".join(secrets.SystemRandom().sample(list(_BY_NUMBER), SECRET_LENGTH))
        if secret not in unlike:
            return secret


def pictures_of(secret: str) -> tuple[Picture, ...]:
    return tuple(_BY_NUMBER[number] for number in secret)
