import pytest
from hypothesis import given
from hypothesis import strategies as st

from coursekit.views import RateSlider, Slider, Timeline
from coursekit.views.typed import readings
from lessons_lib.wording import number, typed


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("-22,043.36", [-22043.36]),
        ("−22.043,36", [-22043.36]),
        ("– 22\u202f043,36", [-22043.36]),
        ("1'000'000", [1e6]),
        ("1.000.000", [1e6]),
        ("100,000", [1e5]),
        ("$262,000", [262000]),
        ("1,250", [1250, 1.25]),
        ("1.250", [1.25, 1250]),
        ("0,003", [0.003]),
        ("3,5", [3.5]),
        (".5", [0.5]),
        ("+5.", [5]),
        ("−70°", [-70]),
        ("1.95E-7", [1.95e-7]),
        ("1e−5", [1e-5]),
        ("10⁻¹⁴", [1e-14]),
        ("2.5 × 10⁹", [2.5e9]),
        ("2*10**-3", [0.002]),
        ("-10^3", [-1000]),
        ("1.5M", [1.5e6]),
        *[(text, []) for text in ["", "-", "abc", "nan", "inf", "0.0030.1", "1,2,3", "3 4", "1e"]],
        *[(text, []) for text in ["2²", "1/2", "3-4", "5%", "1,23.4"]],
    ],
)
def test_readings(text, meant):
    assert readings(text) == meant


@given(st.floats(-1e12, 1e12).filter(lambda value: abs(value) > 1e-20))
def test_whatever_the_course_or_python_prints_is_read_back(value):
    assert readings(number(value, 9))[0] == pytest.approx(value, rel=1e-8)
    assert readings(typed(abs(value)))[0] == pytest.approx(abs(value), rel=1e-3)
    assert readings(repr(value))[0] == value
    german = f"{value:,.2f}".translate(str.maketrans(",.", ".,"))
    assert readings(german) == [pytest.approx(value, abs=0.0051)]


WEIGHT, RATE = Slider("w", "w", 0, -5000, 5000, 10.0), RateSlider("r", "r", 0.1, 1e-6, 1)


@pytest.mark.parametrize(
    ("control", "text", "value", "remark"),
    [
        (WEIGHT, "12.345678", 12.345678, ""),
        (WEIGHT, "1,250", 1250, "1,250 was read as 1250. If you meant 1.25, type that."),
        (WEIGHT, "7,250", 7.25, "7,250 was read as 7.25."),
        (WEIGHT, "1e999", 5000, "1e999 is outside −5,000 to 5,000, so it is set to 5,000."),
        (RATE, "0", 1e-6, "0 is outside 0.000001 to 1, so it is set to 0.000001."),
        (RATE, "0.00001493", 0.00001493, ""),
        (RATE, "0.123456", 0.1235, "0.123456 was rounded to 0.1235."),
        (Timeline(2000), "1,250", 1250, ""),
        (Timeline(2000), "2.7", 3, "2.7 was rounded to 3."),
        (Timeline(2000), "ten", None, "“ten” is not a number. Type one from 0 to 2,000."),
    ],
)
def test_a_box_says_when_it_takes_anything_but_the_plain_number(control, text, value, remark):
    assert control.read(text) == (value, remark)


@given(st.text("0123456789.,-−+e×^⁹⁻kM٣ \n", max_size=12) | st.text(max_size=12))
def test_any_text_gives_a_value_in_range_or_a_remark(text):
    for control in (WEIGHT, RATE, Timeline(50)):
        value, remark = control.read(text)
        assert remark if value is None else control.low <= value <= control.high
