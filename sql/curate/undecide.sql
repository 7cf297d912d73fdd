-- Withdraws the decisions on terms.
delete from stored_decisions
using judged
where stored_decisions.key = judged.key and stored_decisions.class = judged.class;
