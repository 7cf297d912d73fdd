-- One row per pattern found so far for the set being built.
create or replace temp table found_patterns (kind varchar, text varchar, terms integer[]);
