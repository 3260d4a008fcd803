from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class TeacherManager(BaseUserManager["Teacher"]):
    def get_by_natural_key(self, username: str | None) -> "Teacher":
        try:
            return self.get(username=Teacher.normalize_username(username or ""))
        except UnicodeError:  # A command's argument can hold bytes that are not text.
            raise Teacher.DoesNotExist from None

    def create_superuser(self, username: str, name: str, password: str | None) -> "Teacher":
        """What Django's `createsuperuser` command calls."""
        teacher = Teacher(username=username, name=name, is_administrator=True)
        teacher.clean()
        teacher.set_password(password)
        teacher.save()
        return teacher


class Teacher(AbstractBaseUser):
    username = models.CharField(
        _("username"), max_length=60, unique=True, validators=[UnicodeUsernameValidator()]
    )
    name = models.CharField(_("name that children see"), max_length=60)
    is_administrator = models.BooleanField(default=False)

    objects: ClassVar[TeacherManager] = TeacherManager()

    USERNAME_FIELD = "username"
    REQUIRED_FIELDS = ["name"]

    def __str__(self) -> str:
        return self.username

    @property
    def label(self) -> str:
        """A label that tells apart two teachers with the same name."""
        return f"{self.name} ({self.username})"

    @classmethod
    def normalize_username(cls, username: str) -> str:
        # Usernames are lower case, because tablets capitalize the first letter automatically.
        return super().normalize_username(username).lower()


class School(models.Model):
    """Settings for the whole site, in one row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    time_zone = models.CharField(max_length=64, default="UTC")

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_school")]

    def __str__(self) -> str:
        return f"School in {self.time_zone}"


class Invitation(models.Model):
    """A link that creates one teacher, and is deleted when it does."""

    token_hash = models.CharField(max_length=64, unique=True)
    for_first_teacher = models.BooleanField(default=False)
    # Tells the administrator's links apart.
    invitee = models.CharField(max_length=60, blank=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation {self.pk}"


class WrongTry(models.Model):
    """One wrong secret, password or code, kept for an hour. Its identifiers are keyed hashes."""

    group = models.CharField(max_length=40)
    target = models.CharField(max_length=64, db_index=True)
    browser = models.CharField(max_length=64)
    address = models.CharField(max_length=64)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["group", "browser"], name="wrong_tries_of_a_browser")]

    def __str__(self) -> str:
        return f"Wrong try {self.pk}"
