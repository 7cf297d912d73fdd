-- Adds the files that are not noted yet.
insert into seed_files select unnest($paths::varchar[]) except from seed_files;
