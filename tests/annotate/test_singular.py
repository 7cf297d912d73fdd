import pytest

from lexdb.annotate.singular import singular

PAIRS = """
    acids:acid alloys:alloy impurities:impurity glasses:glass gases:gas complexes:complex valves:valve
    halves:half tomatoes:tomato toes:toe headaches:headache patches:patch viruses:virus causes:cause
    women:woman schoolchildren:schoolchild forefeet:forefoot teeth:tooth geese:goose mice:mouse larvae:larva
    calculi:calculus emboli:embolus nuclei:nucleus fungi:fungus streptococci:streptococcus
    leiomyomata:leiomyoma mycobacteria:mycobacterium ganglia:ganglion sera:serum
    stenoses:stenosis mycoses:mycosis mucolipidoses:mucolipidosis gangliosidoses:gangliosidosis
    doses:dose overdoses:overdose purposes:purpose hexoses:hexose celluloses:cellulose glucoses:glucose
    analyses:analysis metastases:metastasis diseases:disease kinases:kinase biases:bias
    arthritides:arthritis peptides:peptide varices:varix cortices:cortex indices:index devices:device
    species:species abdomen:abdomen specimen:specimen silica:silica ammonia:ammonia alkali:alkali
"""


@pytest.mark.parametrize("pair", PAIRS.split())
def test_a_plural_and_its_singular_give_the_singular(pair):
    plural, expected = pair.split(":")
    assert singular(plural) == singular(expected) == expected
