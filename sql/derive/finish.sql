-- Patterns built from the earlier corpus go; methods build them anew on first use.
truncate pattern_sets;
truncate stored_patterns;
update lexdb set is_derived = true;
