-- One row per term: see term_traits. Shares are shrunk towards 0 for rare terms.
truncate term_traits;

insert into term_traits
with cues as (
    select
        list(word_id) filter (text in ('other', 'such', 'these', 'those', 'another')) as classifiers,
        min(word_id) filter (text = 'such') as such,
        min(word_id) filter (text = 'as') as "as",
        min(word_id) filter (text = 'of') as "of"
    from context_words
),

uses as (
    select
        term_id,
        count(*) as whole,
        count(*) filter (right1 = "of") as before_of,
        count(*) filter (has_determiner) as determined,
        count(*) filter (list_contains(classifiers, left1) or (right1 = such and right2 = "as")) as classifying
    from neighbours, cues
    group by term_id
),

headed as (
    select words[-1] as key, sum(phrase_frequency) as uses from term_words where len(words) > 1 group by all
),

opened as (
    select words[1] as word, count(*) as phrases from term_words where len(words) > 1 group by all
)

select
    terms.term_id,
    coalesce(before_of / (whole + 2), 0),
    coalesce(determined / (whole + 2), 0),
    coalesce(headed.uses / (headed.uses + terms.phrase_frequency + 2), 0),
    coalesce(classifying / (whole + 10), 0),
    coalesce(classifying >= 2 and classifying > 0.05 * whole, false),
    len(terms.words),
    if(len(terms.words) > 1, opened.phrases, 0),
    front.term_id,
    rest.term_id
from term_words as terms
left join uses using (term_id)
left join headed using (key)
left join opened on opened.word = terms.words[1]
left join vocabulary as front on front.key = array_to_string(terms.words[:-2], ' ')
left join vocabulary as rest on rest.key = array_to_string(terms.words[2:], ' ')
order by terms.term_id;

drop table neighbours;
drop table term_words;
