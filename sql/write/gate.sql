-- One gazetteer entry per spelling, with its features after tabs. The format has no escapes.
select array_to_string(
    [spelling, 'term=' || term, 'class=' || class, 'rank=' || rank, 'origin=' || origin]
        .apply(lambda field: regexp_replace(field, '[\t\r\n]', ' ', 'g')),
    chr(9)
) as line
from (select *, unnest([term] || spellings.filter(lambda text: text <> term)) as spelling from exported);
