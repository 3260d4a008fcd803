from celery import shared_task

from classroom.privacy.services import expiry, scrubbing


@shared_task
def expire() -> None:
    expiry.clear_lapsed_sign_ins()
    expiry.review_classes()
    expiry.delete_expired_classes()
    scrubbing.scrub()
