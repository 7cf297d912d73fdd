-- One row per term that occurs (near_key is ''), and per term and anchor of a class that occur near each
-- other: in one document, not overlapping, and at most $reach tokens from the end of one to the start of the
-- other. Each such pair of occurrences is one hit.
with roles as (
    select class, is_anchor, term_id from asked join sought using (key)
),

-- Cutting documents into stretches makes an equality join of the search for neighbours.
terms as materialized (
    select class, sought_uses.*, first // $stretch as stretch
    from sought_uses
    join roles using (term_id)
    where not is_anchor
),

anchors as materialized (
    select
        class, sought_uses.*,
        unnest(generate_series(greatest(first - $reach - $longest, 0) // $stretch, (last + $reach) // $stretch))
            as stretch
    from sought_uses
    join roles using (term_id)
    where is_anchor
),

pairs as (
    select class, terms.term_id, anchors.term_id as anchor_id, count(*) as hits
    from terms
    join anchors using (class, document_id, stretch)
    where greatest(terms.first - anchors.last, anchors.first - terms.last) between 1 and $reach
    group by all
)

select key, '' as near_key, count(*) as hits
from sought_uses
join sought using (term_id)
group by key
union
select term.key, anchor.key, hits
from pairs
join sought as term on term.term_id = pairs.term_id
join sought as anchor on anchor.term_id = pairs.anchor_id;
