-- Notes the records that have been dealt with by their format's own rules.
insert into retired_records by name from receipts;
