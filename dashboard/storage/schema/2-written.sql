-- A lesson as it was when it was set. Progress is in each person's notes, under `lesson.set-ID`.
CREATE TABLE set_lessons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    title TEXT NOT NULL,
    source TEXT NOT NULL,  -- the lesson that it is a copy of
    steps INTEGER NOT NULL,
    hold INTEGER NOT NULL,  -- the place of the last step that may be opened, from 0
    what_if INTEGER NOT NULL DEFAULT 0,  -- whether it is allowed before a prediction
    is_open INTEGER NOT NULL DEFAULT 1,
    for_all INTEGER NOT NULL,
    file TEXT NOT NULL
);
CREATE INDEX set_lessons_by_class ON set_lessons (class_id);
CREATE TABLE set_for (
    lesson_id INTEGER NOT NULL REFERENCES set_lessons ON DELETE CASCADE,
    pupil_id INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    PRIMARY KEY (lesson_id, pupil_id)
);
CREATE INDEX set_for_by_pupil ON set_for (pupil_id);

-- What each class was offered becomes one of the teacher's lessons.
WITH offered AS (
    SELECT tasks.id, classes.name || ': starting task' AS title, json_object(
        'design', json(coalesce(json_extract(coalesce(design, '{}'), '$.design'), '{}')),
        'questions', CASE question WHEN '' THEN json_array()
            ELSE json_array(json_object('ask', question, 'when', 'before', 'kind', 'text')) END
    ) AS step
    FROM tasks JOIN classes ON classes.id = class_id WHERE design IS NULL OR json_valid(design)
)
INSERT INTO items
SELECT 1, 'offered-' || id, 'lessons', title, CAST(strftime('%s') AS REAL), NULL,
    json_object('lesson', json_object(
        'format', 'chain-lesson', 'version', 1, 'title', title, 'steps', json_array(json(step))
    )), length(step), ''
FROM offered;
