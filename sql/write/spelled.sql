-- One row per exported term, with the spellings that the corpus has for it, commonest first.
with seen as (
    select key, text, uses
    from spellings
    join (select spelling_id, count(*) as uses from stored_phrases group by spelling_id) using (spelling_id)
    where contains(key, ' ')

    union all

    -- A single word counts inside longer phrases too. A verb such as "leads" is no spelling of "lead".
    select key, word, uses
    from forms
    join (select form_id, count(*) as uses from stored_tokens group by form_id) using (form_id)
    where regexp_matches(tag, '^(NN|JJ|FW)')
),

counted as (
    select key, text, sum(uses)::bigint as uses
    from seen
    semi join exported using (key)
    group by key, text
),

listed as (
    select key, list_sort(list({uses: -uses, text: text})).apply(lambda entry: entry.text) as spellings
    from counted
    group by key
)

select exported.*, coalesce(spellings, []) as spellings
from exported
left join listed using (key)
order by class, rank;
