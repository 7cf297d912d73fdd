"""All the suites ingested and a default lexicon learned under a memory limit, against a tenth of the text."""

from tests.benchmarks.speed import corpora
from tests.benchmarks.speed.stages import default_stages, print_journeys, travel

MEMORY_LIMIT = "2GB"


def run(arguments, folder):
    texts = corpora.shuffled_texts(arguments.data, *corpora.SUITES)
    stages = default_stages(arguments, MEMORY_LIMIT)
    tenth, whole = (
        travel(folder / name, corpora.first_share(texts, share * arguments.fraction), stages)
        for name, share in (("tenth", 0.1), ("whole", 1))
    )
    print_journeys(f"All suites, with `--memory-limit {MEMORY_LIMIT}`", tenth, whole)
    paces = [
        sum(cost.seconds for cost in each.costs.values()) / each.facts["tokens"] for each in (tenth, whole)
    ]
    print(
        f"Peak over all processes: {max(cost.memory for cost in whole.costs.values()) / 1e9:.2f} GB. "
        f"Time a token: {paces[1] / paces[0]:.2f} times that on a tenth of the text.\n"
    )
