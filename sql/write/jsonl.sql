-- One line of JSON per row.
select to_json(exported)::varchar as line from exported;
