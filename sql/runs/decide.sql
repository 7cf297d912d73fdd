-- Records one decision on terms. A term is accepted into one class at most.
delete from stored_decisions
using judged
where stored_decisions.key = judged.key
    and (stored_decisions.class = judged.class or (decision = 'accepted' and $decision = 'accepted'));

insert into stored_decisions
select class, key, min(term), $decision, current_localtimestamp() from judged group by class, key;
