-- One row per record with one of the names that has been dealt with by its format's own rules.
select name, digest, source from retired_records semi join names using (name);
