"""A pupil's side of a class: joining it, the teacher's task, and handing in."""
