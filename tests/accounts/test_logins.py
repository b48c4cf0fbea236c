import pytest
from django.contrib.auth.tokens import default_token_generator

from accounts.logins import make_founder, password_reset_path, setup_is_open, setup_path
from accounts.models import User
from accounts.tokens import find_token, issue_token, revoke_token
from rulebook.errors import RuleBroken

pytestmark = pytest.mark.django_db


def last_part(path):
    return path.strip("/").split("/")[-1]


def test_the_setup_link_works_only_with_its_code_and_until_there_is_an_organizer():
    code = last_part(setup_path())
    assert (setup_is_open(code), setup_is_open("guess")) == (True, False)
    make_founder("boss")
    assert not setup_is_open(code)


def test_a_founder_has_no_default_password_and_is_one_account_in_any_case():
    founder = make_founder("boss")
    assert (founder.is_founder, founder.has_usable_password()) == (True, False)
    assert make_founder("Boss") == User.objects.get_by_natural_key("BOSS") == founder


@pytest.mark.parametrize("name", ["", "two words", "x" * 151, "a\0b", "\udcff"], ids=ascii)
def test_a_name_that_no_account_can_have_is_refused(name):
    for operation in (make_founder, password_reset_path):
        with pytest.raises(RuleBroken):
            operation(name)
    assert not User.objects.exists()


def test_a_reset_link_dies_when_the_password_changes():
    user = make_founder("boss")
    token = last_part(password_reset_path("BOSS"))
    assert default_token_generator.check_token(user, token)
    user.set_password("a new password")
    assert not default_token_generator.check_token(user, token)


def test_a_token_is_not_stored_and_only_its_holder_revokes_it():
    user, other = make_founder("boss"), make_founder("other")
    token = issue_token(user)
    assert token not in str(user.tokens.values().get())
    revoke_token(actor=other, token_id=user.tokens.get().pk)
    assert find_token(token).user == user


def test_a_deactivated_users_token_is_nobodys():
    token = issue_token(make_founder("boss"))
    User.objects.update(is_active=False)
    assert find_token(token) is None
