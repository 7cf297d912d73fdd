-- Stores the patterns found. Their ids break ties, so they follow a stable hash of the text.
insert into pattern_sets values ($set_id, $name);

insert into stored_patterns
select $set_id, row_number() over (order by md5_number_lower(text), kind, text) - 1, kind, text, terms
from found_patterns;

drop table found_patterns;
