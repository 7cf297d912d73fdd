"""The default path on generated text under a memory limit, and a projection to larger corpora."""

from tests.benchmarks.speed import corpora
from tests.benchmarks.speed.growing_text import growing_texts
from tests.benchmarks.speed.stages import default_stages, exponent, print_journeys, travel
from tests.benchmarks.tables import print_table

MEMORY_LIMIT = "4GB"
PROJECTED_TOKENS = (900_000_000, 4_600_000_000)


def _projected(tenth, whole, stage, tokens):
    """Minutes, and gigabytes of memory and of disk."""
    few, many = tenth.facts["tokens"], whole.facts["tokens"]

    def by_power(name):
        power = exponent(tenth, whole, lambda journey: getattr(journey.costs[stage], name))
        return getattr(whole.costs[stage], name) * (tokens / many) ** max(power, 0)

    def by_line_or_power(name):
        low, high = (getattr(journey.costs[stage], name) for journey in (tenth, whole))
        return max(high + (high - low) * (tokens - many) / (many - few), by_power(name))

    figures = by_line_or_power("seconds") / 60, by_power("memory") / 1e9, by_line_or_power("disk") / 1e9
    return [f"{figure:,.1f}" for figure in figures]


def run(arguments, folder):
    sample = corpora.first_share(corpora.shuffled_texts(arguments.data, *corpora.SUITES), arguments.fraction)
    characters = arguments.tokens * arguments.fraction * corpora.characters_a_token(sample)
    stages = default_stages(arguments, MEMORY_LIMIT)
    stages |= {
        "export": ["export"],
        "tag": ["tag"],
        "basilisk-c": [*stages["ensemble"], "--method", "basilisk-c"],
    }
    tenth, whole = (
        travel(folder / name, corpora.first_characters(growing_texts(sample), share * characters), stages)
        for name, share in (("tenth", 0.1), ("whole", 1))
    )
    print_journeys(f"Generated text, with `--memory-limit {MEMORY_LIMIT}`", tenth, whole)
    print("Disk is the peak of the database with its log and spills. `tag` is of the whole corpus.\n")
    print_table(
        "A projection, not a measurement",
        ["Stage", "Tokens", "Minutes", "Memory, GB", "Disk, GB"],
        [
            [stage, tokens, *_projected(tenth, whole, stage, tokens)]
            for tokens in PROJECTED_TOKENS
            for stage in stages
        ],
    )
    print(
        "Time and disk follow the straight line through the two runs, or the power law through them where "
        "that is higher. Memory follows the power law, and assumes a limit that allows it: a stage that "
        "spills instead needs less memory, and more time and disk.\n"
    )
