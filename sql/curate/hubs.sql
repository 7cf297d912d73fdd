-- One row per term among those with the most coordinations.
select term, frequency from hubs join vocabulary using (term_id) order by hub;
