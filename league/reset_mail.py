"""Reset links are sent by the worker, so no reply is slower for an address that is known."""

from django.db import transaction

from accounts.mail import note_reset_requests, send_reset_mail
from league import jobs

JOB = "reset_mail"


@transaction.atomic
def ask_for_reset(*, email: str) -> None:
    for mail in note_reset_requests(email):
        jobs.enqueue(JOB, mail.pk)


def deliver(mail_id: int) -> jobs.Effect:
    send_reset_mail(mail_id)
    return lambda: None
