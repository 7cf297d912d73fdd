-- One row if documents or seeds were read from a file.
select 1 from stored_documents where source = $path or starts_with(source, $path || '!')
union all
select 1 from seed_files where path = $path
limit 1;
