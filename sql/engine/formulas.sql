-- How well a pattern marks a class: F/N * log2(F). Rounded, so that equal scores tie.
create or replace temp macro rlogf(known, size) as round(known / size * log2(greatest(known, 1)), 9);
