import pytest

from reverie.formats.dates import resolve_day


@pytest.mark.parametrize(
    ("word", "day"), [("Friday", "2027-01-08"), ("tue", "2027-01-05"), ("mon", "2027-01-11")]
)
def test_a_weekday_is_the_next_such_day_or_today(word, day):
    assert resolve_day(word, "2027-01-05") == day
