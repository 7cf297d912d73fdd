-- One row, if the corpus has the key.
select term_id, is_noun, is_hypernym from vocabulary left join term_traits using (term_id) where key = $key;
