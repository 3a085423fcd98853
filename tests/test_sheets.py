import pytest

from stressreg.errors import InputError
from stressreg.io.samples import read_samples


def test_a_sheet_as_people_type_it(file):
    sheet = read_samples(
        file(
            "My arrays\nSample;Series;Time;Genotype;Reference\n\n"
            "a;Heat;0;WT;heat\nb;heat;1,5 h;;A\nc;HEAT;90 min;msn2;\n"
        )
    )
    assert sheet["condition"].tolist() == ["Heat 0 min", "Heat 90 min", "Heat 90 min [msn2]"]
    assert sheet["baseline"].tolist() == [("a",), ("a",), ()]
    assert sheet["control"].tolist() == [True, False, False]


def test_a_sheet_lists_all_its_problems(file):
    with pytest.raises(InputError) as error:
        read_samples(
            file("sample\ttime\treference\tcolour\na\tsoon\t\t\na\t5\t\t\nb\t5\tnobody\t\n")
        )
    places = [
        "row 1, column 4",
        "row 2, column time",
        "row 3, column sample",
        "row 4, column reference",
    ]
    assert all(
        place in problem for place, problem in zip(places, error.value.problems, strict=True)
    )
