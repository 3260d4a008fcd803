from django.db import models


class Receipt(models.Model):
    """Records that a form was sent and where it redirected, but not its contents or its sender."""

    fingerprint = models.CharField(max_length=64, primary_key=True)
    received_at = models.DateTimeField(db_index=True)
    # The reply's HTTP status. Null while the view is still at work.
    status = models.PositiveSmallIntegerField(null=True, blank=True)
    location = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Receipt {self.fingerprint}"
