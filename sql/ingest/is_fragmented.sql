-- One row: whether a block for each row group of the tables that commands add to is a tenth of the file.
with row_groups as (
    select distinct row_group_id from pragma_storage_info('stored_documents')
    union all
    select distinct row_group_id from pragma_storage_info('stored_lexicon')
    union all
    select distinct row_group_id from pragma_storage_info('stored_decisions')
)

select 10 * (select count(*) from row_groups) > total_blocks
from pragma_database_size()
where database_name = current_database();
