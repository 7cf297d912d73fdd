-- Records the candidates that corroboration barred before an iteration.
insert into vetoes select $run, class, key, $iteration from vetoed;
