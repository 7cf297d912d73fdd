-- One EntityRuler pattern per spelling. Phrase patterns suit any tokenizer, and match quickly in any number.
select json_object('label', class, 'pattern', spelling, 'id', term)::varchar as line
from (select class, term, unnest([term] || spellings.filter(lambda text: text <> term)) as spelling from exported);
