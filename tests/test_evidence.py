import pandas as pd
import pytest

from stressreg.data.names import GeneNames
from stressreg.data.relations import load_binding, load_regulations
from stressreg.errors import InputError

NAMES = GeneNames(
    pd.DataFrame(
        [
            ("Y1", "TFA1", "OLD1|TFB1"),
            ("Y2", "TFB1", "BOTH"),
            ("Y3-A", "ARG5,6", "BOTH"),
            ("Y4", "OCT1", ""),
        ],
        columns=["gene", "name", "aliases"],
    )
)


@pytest.mark.parametrize(
    "text",
    [
        "TFA1;ARG5,6\nTFA1;OCT1\nTFB1;OCT1\n",
        'Regulations\nTarget,TF\n"ARG5,6",tfa1\nY4,Tfa1p\nY4,Y2\n',
        "ID\tTFA1\tTFB1\nY1\t0\t0\nY3-A\t1\t0\nY4\t1\t1\n",
        "3;Y1;ARG5,6;OCT1\nTfa1p;0;1;1\nTfb1p;0;0;1\n",
    ],
)
def test_relations_as_lists_and_matrices(file, text):
    expected = {("Y1", "Y3-A"), ("Y1", "Y4"), ("Y2", "Y4")}
    assert set(map(tuple, load_regulations(file(text), NAMES).to_numpy())) == expected
    bound = load_binding(file(text), NAMES).T.stack()
    assert set(bound.index[bound <= 0.001]) == expected


def test_binding_p_values(file):
    assert load_binding(file("TF\tgene\tp\nY1\tY4\t0\nY2\tY4\t0.02\n"), NAMES).loc[
        "Y4"
    ].tolist() == [0, 0.02]
    with pytest.raises(InputError, match="must be p-values"):
        load_binding(file("ID\tY1\nY2\t3.5\nY4\t0.1\n"), NAMES)
