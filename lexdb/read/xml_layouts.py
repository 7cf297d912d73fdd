"""Where each XML format keeps its id, text and metadata, as XPath from the record's element."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Layout:
    id: str = "''"  # gives a string
    sections: dict[str, str] = field(default_factory=dict)  # each gives elements
    dates: tuple[str, ...] = ()  # the first element found is the date
    classes: dict[str, str] = field(default_factory=dict)  # metadata key: the elements of patent classes
    facts: dict[str, str] = field(default_factory=dict)  # metadata key: a string
    supersedes: bool = False
    deletes: str | None = None  # the ids of documents that the record removes


_PUBLICATION = "*/publication-reference/document-id"
_USPTO = Layout(
    id=f"string({_PUBLICATION}/doc-number)",
    sections={
        "title": "*/invention-title",
        "abstract": "abstract",
        "description": "description",
        "claims": "claims",
    },
    dates=(f"{_PUBLICATION}/date",),
    classes={
        "ipc": "*/classifications-ipcr/* | */classification-ipc/*[contains(name(), '-classification')]",
        "cpc": "*/classifications-cpc/*/classification-cpc",
        "uspc": "*/classification-national/*[contains(name(), '-classification')]",
    },
    facts={"country": f"string({_PUBLICATION}/country)", "kind": f"string({_PUBLICATION}/kind)"},
)

_EPO_ENGLISH = "[ancestor-or-self::*[@lang][1]/@lang = 'en' or not(ancestor-or-self::*/@lang)]"
_EPO = Layout(
    id="concat(@country, @doc-number, @kind)",  # @id is the application's number
    sections={
        "title": "SDOBI/B500/B540/B542[preceding-sibling::B541[1] = 'en']",
        "abstract": f"abstract{_EPO_ENGLISH}",
        "description": f"description{_EPO_ENGLISH}",
        "claims": f"claims{_EPO_ENGLISH} | amended-claims{_EPO_ENGLISH}",
    },
    dates=("SDOBI/B100/B140/date",),
    classes={
        "ipc": "SDOBI/B500/B510EP/*/text | SDOBI/B500/B510/*[self::B511 or self::B512]",
        "cpc": "SDOBI/B500//classification-cpc/text",
    },
    facts={"country": "string(@country)", "kind": "string(@kind)"},
)


def _citation(at: str) -> Layout:
    """Paths are exact because comments and references hold PMIDs too."""
    return Layout(
        id=f"string({at}/PMID)",
        sections={
            "title": f"{at}/Article/ArticleTitle",
            "abstract": f"{at}/Article/Abstract/AbstractText"
            f" | {at}[not(Article/Abstract)]/OtherAbstract[not(@Language != 'eng')]/AbstractText",
        },
        dates=(f"{at}/Article/Journal/JournalIssue/PubDate",),
        facts={"journal": f"string({at}/Article/Journal/Title)"},
        supersedes=True,
    )


_BOOK = Layout(
    id="string(BookDocument/PMID)",
    sections={
        "title": "BookDocument/ArticleTitle | BookDocument[not(ArticleTitle)]/Book/BookTitle",
        "abstract": "BookDocument/Abstract/AbstractText",
    },
    dates=("BookDocument/ContributionDate", "BookDocument/Book/PubDate"),
    supersedes=True,
)

_META = "front/article-meta"
_PMC_ID = f"{_META}/article-id[@pub-id-type = 'pmc' or @pub-id-type = 'pmcid']"
_JATS_ENGLISH = "[lang('en') or not(ancestor-or-self::*/@xml:lang)]"
_JATS = Layout(
    # "PMC" and the number, whether or not the file has the prefix; failing that, the DOI.
    id=f"concat(substring('PMC', 1, 3 * boolean({_PMC_ID})), translate({_PMC_ID}, 'PMC', ''),"
    f" self::*[not({_PMC_ID})]/{_META}/article-id[@pub-id-type = 'doi'])",
    sections={
        "title": f"{_META}/title-group//*[self::article-title or self::trans-title]{_JATS_ENGLISH}",
        "abstract": f"{_META}/abstract{_JATS_ENGLISH} | {_META}/trans-abstract[lang('en')]",
        "body": f"(body | floats-group | back/app-group){_JATS_ENGLISH}",
    },
    dates=(f"{_META}/pub-date[day]", f"{_META}/pub-date"),
    facts={
        "journal": "string(front/journal-meta//journal-title)",
        "pmid": f"string({_META}/article-id[@pub-id-type = 'pmid'])",
        "doi": f"string({_META}/article-id[@pub-id-type = 'doi'])",
    },
)

# By the tag of the record's element.
LAYOUTS = {
    "us-patent-grant": _USPTO,
    "us-patent-application": _USPTO,
    "sequence-cwu": Layout(),  # a sequence listing, between the patents of a weekly file
    "ep-patent-document": _EPO,
    "PubmedArticle": _citation("MedlineCitation"),
    "MedlineCitation": _citation("self::*"),
    "PubmedBookArticle": _BOOK,
    "DeleteCitation": Layout(deletes="PMID"),
    "DeleteDocument": Layout(deletes="PMID"),
    "article": _JATS,
}
