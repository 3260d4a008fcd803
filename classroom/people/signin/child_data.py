"""A child's sign-ins. A merge signs the duplicate out, so none is carried over."""

from django.utils.translation import gettext_lazy

from classroom.people.holdings import (
    BY_ENROLLMENT,
    Holding,
    Holdings,
    register,
)
from classroom.people.signin.models import SignIn


@register
class SignInHoldings(Holdings):
    tables = (
        Holding(
            "sign-ins",
            gettext_lazy("Sign-ins"),
            SignIn,
            BY_ENROLLMENT,
            withheld=("token_hash",),
            order=170,
        ),
    )
