-- One block of Turtle per resource: the scheme, a top concept for each class, and a concept for each term.
-- A JSON string is also a Turtle string.
with concepts as (
    select *, '<' || $base_iri || url_encode(class) as class_iri, '<' || $base_iri || '>' as scheme
    from exported
),

blocks as (
    select '' as class, -1 as rank, format(
        e'@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n\n<{}> a skos:ConceptScheme ;\n    skos:prefLabel {}@en .\n',
        $base_iri, to_json($title::varchar)
    ) as line

    union all

    select distinct class, 0, format(
        e'{0}> a skos:Concept ;\n    skos:prefLabel {1}@en ;\n    skos:topConceptOf {2} .\n{2} skos:hasTopConcept {0}> .\n',
        class_iri, to_json(class), scheme
    )
    from concepts

    union all

    select class, rank, format(
        e'{0}/{1}> a skos:Concept ;\n    skos:prefLabel {2}@en ;\n{3}    skos:broader {0}> ;\n    skos:inScheme {4} ;\n    skos:editorialNote "{5}"@en .\n',
        class_iri,
        url_encode(key),
        to_json(term),
        spellings
            .filter(lambda text: text <> term)
            .apply(lambda text: format(e'    skos:altLabel {}@en ;\n', to_json(text)))
            .array_to_string(''),
        scheme,
        origin
    )
    from concepts
)

select line from blocks order by class, rank;
