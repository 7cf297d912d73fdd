-- One row: how many documents have ever been added. An id is never used twice, so ids do not depend on
-- where batches or ingests were cut, even if the last document was removed.
create table numbering as select 0 as last_document_id;
