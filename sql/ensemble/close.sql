-- Takes the closing terms out of the candidates, and marks the phrases that add a word to a new member.
update term_sums set is_candidate = false
from closing
where term_sums.class_id = closing.class_id and term_sums.term_id = closing.term_id;

update term_sums set is_front_member = true
from closing
where term_sums.class_id = closing.class_id and front_id = closing.term_id and joins;

update term_sums set is_rest_member = true
from closing
where term_sums.class_id = closing.class_id and rest_id = closing.term_id and joins;
