from datetime import timedelta
from itertools import count

from django.utils import timezone

from accounts.logins import make_founder
from accounts.models import Receipt
from accounts.receipts import act_once, discard_old_receipts


def test_a_key_gives_its_first_reply_until_the_receipt_is_old(db):
    asked = {"user": make_founder("boss"), "key": "k", "request": "r", "act": count().__next__}
    assert act_once(**asked) == 0
    discard_old_receipts()
    assert act_once(**asked) == 0
    Receipt.objects.update(created_at=timezone.now() - timedelta(days=31))
    discard_old_receipts()
    assert act_once(**asked) == 1
