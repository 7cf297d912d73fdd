-- Records how many learned terms each class of a run shows, and why no more.
update run_classes
set kept = sizes.kept, stop_reason = sizes.stop_reason
from sizes
where run = $run and run_classes.class = sizes.class;
