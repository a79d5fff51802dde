import pytest

from app.data.values.scales import in_likely_order
from tests.data.reading import cases, offers, refusal, take

BANDS = [
    ["<600", "600-649", "650–699", "700+"],
    ["0-29", "30-59", "90-119", "120+"],
    ["G1", "G2", "G10", "G12"],
    ["(-inf, -2.5]", "(-2.5, -1]", "(-1, 0]", "(0, 0.25]", "(0.25, inf]"],
    ["[0,5]", "(5,100]", "(100,600]", "(600,900]"],
    ["under $500", "$500-$999", "$1,000-$9,999", "over $10,000"],
    ["<0,5", "0,5-1,9", "2-10", ">10"],
    ["до 5", "5-20", "более 20"],
]


@pytest.mark.parametrize("rising", [*BANDS, ["A1", "A2", "B1", "B2"], ["lo", "mid", "hi"], ["x", "y", "z"]])
def test_grades_are_offered_in_rising_order(rising):
    assert in_likely_order(sorted(rising)) == in_likely_order(rising[::-1]) == rising


def counts(bands):
    return "band\tgood\tbad\n" + "\n".join(f"{band}\t{50 - 7 * at}\t{3 + at * at}" for at, band in enumerate(bands))


@pytest.mark.parametrize("rising", BANDS)
def test_counts_whose_bands_were_sorted_as_text_are_asked_about(rising):
    question = refusal(counts(sorted(rising, key=str.casefold)), layout="counts")
    assert (question.code, offers(question)[0]) == ("ambiguous_grades", {"grades": rising})
    for listed in (rising, rising[::-1]):
        assert take(counts(listed), layout="counts").markers[0].grades == tuple(listed)


@pytest.mark.parametrize("grades", [["<1", "1", "2", ">2"], ["4", "3", "2", "1"]])
def test_grades_put_even_numbers_in_their_order(grades):
    assert [score for _, score in cases(take([0, 1, 0, 1], grades, grades=grades))] == [1, 2, 3, 4]
    assert take(counts(grades[::-1]), layout="counts", grades=grades).markers[0].grades == tuple(grades)
    assert cases(take([0, 1], [1, 7.5], grades=grades)) == [(False, 1), (True, 7.5)]
