-- One row per document: the length of each stretch between its line breaks and tabs, and the first ones' text.
select
    document_id,
    list_transform(
        string_split(if(contains(text, chr(9)), replace(text, chr(9), chr(10)), text), chr(10)),
        lambda cell: length(cell)::integer
    ) as lengths,
    name, if(document_id <= $last_kept, text, null) as text
from stored_documents;
