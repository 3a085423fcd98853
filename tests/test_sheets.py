import pandas as pd
import pytest

from stressreg.data import ratios
from stressreg.data.splits import unscored
from stressreg.errors import InputError
from stressreg.io.samples import read_samples
from stressreg.knockouts.experiments import check_experiments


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
            file("sample\ttime\treference\tgenotpye\na\tsoon\t\t\na\t5\t\t\nb\t5\tnobody\t\n")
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


def course(file, rows):
    return read_samples(file("sample,series,time,genotype,reference\n" + "\n".join(rows.split())))


def test_a_series_as_reference_keeps_genotypes_apart(file):
    sheet = course(file, "w0,s,0,,s w1,s,9,,s m0,s,0,msn2,s m1,s,9,msn2,s")
    flat = pd.DataFrame([[0.0, 0, -4, -4]], columns=sheet.index)
    assert ratios.against_control(flat, sheet, "log_ratio").to_dict("list") == {
        "w1": [0],
        "m1": [0],
    }


def test_a_mutant_that_joins_later_is_not_its_own_reference(file):
    sheet = course(file, "w0,s,0,,s a0,s,0,a,s m1,s,9,msn2,s m2,s,20,msn2,s")
    assert sheet["baseline"].tolist() == [("w0",), ("a0",), ("w0",), ("w0",)]
    assert course(file, "c,mock,,BY4741, m,s,9,msn2,mock")["baseline"]["m"] == ("c",)
    with pytest.raises(InputError, match=r"row 3.*no sample of wild type, only of msn2"):
        course(file, "m0,s,0,msn2,s w1,s,9,,s")


@pytest.mark.parametrize(
    "text",
    [
        '"","sample","series","time"\n"1","a","heat",5\n"2","b","salt",NA\n',
        '"sample"\t"series"\t"time"\n"7"\t"a"\t"heat"\t5\n"9"\t"b"\t"salt"\tNA\n',
        '"","series","time"\n"a","heat",5\n"b","salt",NA\n',
        "series\ttime\na\theat\t5\nb\tsalt\tNA\n",
        "sample\tseries\ttime\n1\ta\theat\t5\n2\tb\tsalt\t\n",
        "sample,series,time\na,heat,5',\nb,salt,,\n",
        "Samples\nSample ID,series,time\na,heat,T5 min\nb,salt,\n",
        "sample,series,time,strain,species,condition\na,heat,5,W303,y,x\nb,salt,,W303,y,z\n",
    ],
)
def test_sheets_from_r_and_pipelines(file, text):
    assert read_samples(file(text))["condition"].to_dict() == {"a": "heat 5 min", "b": "salt"}


def test_other_columns_are_left_out_and_reported(file, caplog):
    caplog.set_level("INFO", "stressreg")
    sheet = read_samples(file("sample,fastq_1,strandedness,batch\na,a.fq,auto,1\nb,b.fq,auto,2\n"))
    assert list(sheet.index) == ["a", "b"]
    assert "left out the columns fastq_1, strandedness, batch" in caplog.text


@pytest.mark.parametrize(
    ("label", "meant"),
    [("tiem", "time"), ("Time (h)", "time"), ("strain", "genotype"), ("refrence", "reference")],
)
def test_a_column_that_stands_for_a_missing_one_is_refused(file, label, meant):
    with pytest.raises(InputError, match=f"Did you mean {meant}"):
        read_samples(file(f"sample,{label}\na,1\nb,2\n"))


def test_samples_may_be_named_na_or_15(file):
    sheet = course(file, "NA,mock,,, 15,Na,15,,NA 007,Na,30,,15")
    assert sheet["baseline"].to_dict() == {"NA": (), "15": ("NA",), "007": ("15",)}
    assert sheet["condition"]["15"] == "Na 15 min"
    with pytest.raises(InputError, match="NA is a sample, and also"):
        course(file, "NA,mock,NA,NA,NA b,s,5,NA,NA")


def experiment(wild_type, mutant, file=""):
    return [
        {"name": "e", "knockout": "MSN2", "wild_type": wild_type, "mutant": mutant, "file": file}
    ]


def test_a_scored_mutant_cannot_pass_for_wild_type(file):
    sheet = course(file, "w,s,5,, m,s,9,,")
    with pytest.raises(InputError, match=r"has m as wild type.*`genotype`"):
        check_experiments(experiment(["w"], ["m"]), sheet)
    check_experiments(experiment(["w"], ["m"], "another table"), sheet)


def test_scored_conditions_are_withheld_only_if_enough_are_left(file):
    sheet = course(file, "z,s,0,,s a,s,5,,s a2,s,5,,s b,s,10,,s c,s,20,,s d,s,40,,s m,s,5,x,s")
    conditions = [f"s {time} min" for time in (5, 10, 20, 40)]
    check_experiments(experiment(["a"], ["m"]), sheet)
    assert unscored(conditions, ["a"], sheet) == conditions[1:]
    with pytest.raises(InputError, match="leaves 0, and they need 3"):
        check_experiments(experiment(list("abcd"), ["m"]), sheet)
    with pytest.raises(InputError, match="z is a reference"):
        check_experiments(experiment(["z"], ["m"]), sheet)


def test_a_sheet_from_rs_write_table(file):
    sheet = read_samples(file('"sample" "series"\n"1" "a" "mild heat"\n"2" "b" "cold"\n'))
    assert sheet["series"].to_dict() == {"a": "mild heat", "b": "cold"}
