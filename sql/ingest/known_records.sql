-- One row per stored document or retired record that has one of the names.
select name, digest, source, false as is_retired from stored_documents semi join arriving using (name)
union all
select name, digest, source, true from retired_records semi join arriving using (name);
